-- Shows a place in its file.

local M = {}

local namespace = vim.api.nvim_create_namespace('resolvent.source')

--- The window to use: one that shows the buffer already, else the previous window, else a new split.
---@param buffer integer
---@return integer
local function window_for(buffer)
  for _, window in ipairs({ vim.fn.bufwinid(buffer), vim.fn.win_getid(vim.fn.winnr('#')) }) do
    if window > 0 and vim.bo[vim.api.nvim_win_get_buf(window)].buftype == '' and not vim.wo[window].winfixbuf then
      return window
    end
  end
  return vim.api.nvim_open_win(buffer, false, { split = 'above' })
end

--- The row and byte, from 0, of the nearest position that the buffer still has.
---@param buffer integer
---@param line integer
---@param column integer
---@return integer, integer
local function position(buffer, line, column)
  local row = math.min(line, vim.api.nvim_buf_line_count(buffer)) - 1
  local text = vim.api.nvim_buf_get_lines(buffer, row, row + 1, true)[1]
  return row, vim.str_byteindex(text, 'utf-32', column - 1, false)
end

---@param place resolvent.Place
---@param enter boolean Whether the cursor goes there too.
function M.show(place, enter)
  local name = place.uri or place.file
  if vim.fn.bufexists(name) == 0 and vim.fn.filereadable(name) == 0 then
    return
  end
  local buffer = vim.fn.bufadd(name)
  vim.bo[buffer].buflisted = true
  local window = window_for(buffer)
  vim.api.nvim_win_call(window, function()
    vim.cmd("normal! m'")
    vim.api.nvim_win_set_buf(window, buffer)
  end)
  local row, byte = position(buffer, place.line, place.column or 1)
  vim.api.nvim_win_set_cursor(window, { row + 1, byte })
  if enter then
    vim.api.nvim_set_current_win(window)
  end

  local end_row, end_byte = position(buffer, place.end_line or place.line, place.end_column or 1)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  local range = { end_row = end_row, end_col = end_byte, hl_group = 'ResolventPlace' }
  local mark = vim.api.nvim_buf_set_extmark(buffer, namespace, row, byte, range)
  vim.defer_fn(function()
    pcall(vim.api.nvim_buf_del_extmark, buffer, namespace, mark)
  end, 1500)
end

return M
