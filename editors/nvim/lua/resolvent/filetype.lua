-- Tells Prolog from the languages that share its extensions: Perl, gnuplot, qmake and IDL.

local M = {}

local LINES_TO_READ = 200

--- Patterns, each with whether it means Prolog. The first match on the first line that has one decides.
---@type { [1]: string, [2]: boolean }[]
local PATTERNS = {
  { '^#!.*perl', false },
  { '^#!.*swipl', true },
  { '^#!.*prolog', true },
  { '^#!.*resolvent', true },
  { '^[#;$@]', false },
  { '^=%a', false },
  { '^%%[%w_]+%s*=.*[(;]$', false },
  { '^%%', true },
  { '^/%*', true },
  { '^%l+%s+[%w$@%%"\'].*[;{]$', false },
  { ':%-', true },
  { '^%?%-', true },
  { '%-%->', true },
  { '[;{]$', false },
  { '%.$', true },
  { '%)%.%s', true },
}

---@param lines string[]
---@return boolean? # nil if no pattern matches
local function is_prolog(lines)
  for _, line in ipairs(lines) do
    local text = vim.trim(line)
    for _, pattern in ipairs(PATTERNS) do
      if text:find(pattern[1]) then
        return pattern[2]
      end
    end
  end
end

---@param path string
---@param buffer integer?
---@return string?
function M.detect(path, buffer)
  local is_pl = vim.endswith(path, '.pl')
  if is_pl and vim.g.filetype_pl then
    return vim.g.filetype_pl
  end
  local has_text = buffer and vim.api.nvim_buf_is_valid(buffer)
  local lines = has_text and vim.api.nvim_buf_get_lines(buffer or 0, 0, LINES_TO_READ, false) or {}
  local verdict = is_prolog(lines)
  if verdict == nil then
    verdict = is_pl or not table.concat(lines):find('%S')
  end
  return verdict and 'prolog' or is_pl and 'perl' or nil
end

return M
