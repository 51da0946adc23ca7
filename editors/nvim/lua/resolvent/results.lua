-- The split that shows the latest run.

local options = require('resolvent.options')

local M = {}

---@type resolvent.Transcript?
M.transcript = nil

--- The deepest fold level that Neovim supports.
local MAX_FOLD_LEVEL = 20
--- After this many levels the indentation starts again, preceded by the number of levels left out.
local INDENT_LEVELS = 24
local REDRAW_MS = 30
local KEYS = {
  running = 's stop',
  reading = 'waiting for input',
  paused = '; next  a all',
  ended = 'r again  t tree  e explain',
  picture = '<CR> source  <Tab> fold  b browser',
  tests = '<CR> source',
}

local namespace = vim.api.nvim_create_namespace('resolvent.results')
local buffer = -1
local is_draw_scheduled = false

---@return integer?
local function window()
  local id = vim.fn.bufwinid(buffer)
  return buffer > 0 and id > 0 and id or nil
end

---@param line integer
---@return resolvent.Row?
function M.row(line)
  return M.transcript and M.transcript.rows[line]
end

---@return boolean
function M.is_current_buffer()
  return vim.api.nvim_get_current_buf() == buffer
end

--- For 'foldexpr': a row folds the deeper rows below it.
---@return string
function M.fold_level()
  local row, below = M.row(vim.v.lnum), M.row(vim.v.lnum + 1)
  local depth = math.min(row and row.depth or 0, MAX_FOLD_LEVEL)
  local opens = depth < MAX_FOLD_LEVEL and (below and below.depth or 0) > depth
  return opens and '>' .. depth + 1 or tostring(depth)
end

--- For 'foldtext'.
---@return string
function M.fold_text()
  return ('%s  … %d more'):format(vim.fn.getline(vim.v.foldstart), vim.v.foldend - vim.v.foldstart)
end

---@param transcript resolvent.Transcript
---@param width integer
---@return string
local function bar(transcript, width)
  local started, state = transcript.started, transcript.state
  local status = (state == 'running' or state == 'reading') and 'Running…' or transcript.summary
  if started.strategy and started.strategy ~= 'dfs' then
    status = ('%s: %s'):format(started.strategy, status)
  end
  if started.session then
    status = 'session: ' .. status
  end
  local keys = KEYS[state]
  if state == 'ended' and not started.query then
    keys = KEYS.tests
  elseif state == 'ended' and transcript.has_picture then
    keys = KEYS.picture
  elseif state == 'paused' and not transcript:can_resume() then
    keys = KEYS.ended
  end
  local warning = transcript.is_outdated and 'From before your last edit: ' or ''
  keys = ('  %s  q close '):format(keys)
  if vim.fn.strdisplaywidth(warning .. status .. keys) >= width then
    keys = ''
  end
  return (' %%#ResolventWarning#%s%%*%s%%<%%=%%#ResolventNote#%s'):format(warning, status:gsub('%%', '%%%%'), keys)
end

---@param row resolvent.Row
---@return string
local function indentation(row)
  local depth = row.depth or 0
  local hidden = math.max(0, math.floor((depth - 1) / INDENT_LEVELS) * INDENT_LEVELS)
  return (hidden > 0 and ('+%d '):format(hidden) or '') .. ('│ '):rep(depth - hidden)
end

---@param index integer
---@param row resolvent.Row
local function decorate(index, row)
  local place = row.place and ('%s:%d'):format(vim.fs.basename(row.place.file), row.place.line)
  local is_place_missing = place and not row.text:find(place, 1, true)
  if row.highlight or is_place_missing then
    vim.api.nvim_buf_set_extmark(buffer, namespace, index - 1, 0, {
      end_col = #indentation(row) + #row.text,
      hl_group = row.highlight,
      virt_text = is_place_missing and { { ' ' .. place, 'ResolventNote' } } or nil,
    })
  end
end

--- Brings the buffer up to date. A cursor on the last line follows the output of a run.
function M.draw()
  is_draw_scheduled = false
  local transcript, shown = M.transcript, window()
  if not transcript or not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  local rows, first = transcript.rows, transcript.first_changed
  local follows = shown and vim.api.nvim_win_get_cursor(shown)[1] == vim.api.nvim_buf_line_count(buffer)
  local lines = {} ---@type string[]
  for index = first, #rows do
    table.insert(lines, indentation(rows[index]) .. rows[index].text)
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, first - 1, -1)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, first - 1, -1, false, lines)
  vim.bo[buffer].modifiable = false
  for index = first, #rows do
    decorate(index, rows[index])
  end
  transcript.first_changed = #rows + 1
  if shown then
    vim.wo[shown][0].winbar = bar(transcript, vim.api.nvim_win_get_width(shown))
    if follows and not transcript.has_picture then
      vim.api.nvim_win_set_cursor(shown, { #rows, 0 })
    end
    vim.wo[shown][0].wrap = not transcript.has_picture
  end
end

--- Draws soon, so that a flood of events costs few redraws.
function M.changed()
  if not is_draw_scheduled then
    is_draw_scheduled = true
    vim.defer_fn(M.draw, REDRAW_MS)
  end
end

local function create_buffer()
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_delete(buffer, { force = true })
  end
  buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, 'resolvent://results')
  vim.bo[buffer].undolevels = -1
  if M.transcript then
    M.transcript.first_changed = 1
  end
end

--- Opens the split if it is closed, and leaves the cursor where it is.
---@return integer window
function M.open()
  if not vim.api.nvim_buf_is_loaded(buffer) then
    create_buffer()
  end
  if not window() then
    local origin = vim.api.nvim_get_current_win()
    vim.cmd(options().split)
    vim.api.nvim_win_set_buf(0, buffer)
    vim.bo[buffer].filetype = 'resolvent'
    vim.api.nvim_set_current_win(origin)
  end
  M.draw()
  return assert(window())
end

---@param transcript resolvent.Transcript
function M.show(transcript)
  M.transcript = transcript
  M.open()
end

return M
