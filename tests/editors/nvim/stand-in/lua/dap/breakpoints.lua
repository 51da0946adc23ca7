local M = {}

---@type table<integer, { line: integer }[]>
local by_buffer = {}

function M.get()
  return by_buffer
end

return M
