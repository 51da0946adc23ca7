-- Turns the events of one run into rows, laid out as a top level would.

---@class resolvent.Transcript
---@field client_id integer
---@field started resolvent.Started
---@field rows resolvent.Row[]
---@field first_changed integer The rows from here on are not drawn yet.
---@field state 'running'|'reading'|'paused'|'ended'
---@field summary string
---@field is_outdated boolean
---@field is_closed boolean Whether the server has discarded the run's further answers.
---@field has_picture boolean Whether the command gives a picture.
---@field private open_row integer? The row of output that has no line end yet.
---@field private answer_row integer? The latest answer, while its `;` or `.` is not known.
---@field private verdicts table<string, integer>
---@field private is_refused boolean? Whether the run was asked for a picture that it could not give.
---@field private errors integer The number of errors that came as messages, as load errors do.
local Transcript = {}
Transcript.__index = Transcript

--- Messages with these codes are left out, because the diagnostics show them already.
local STATIC_CODES = { singleton = true, discontiguous = true, ['nonstandard-operator'] = true }

local VERDICTS = {
  { status = 'passed', mark = '✓', highlight = 'ResolventSuccess' },
  { status = 'recorded', mark = '✓', highlight = 'ResolventSuccess' },
  { status = 'failed', mark = '✗', highlight = 'ResolventError' },
  { status = 'skipped', mark = '-', highlight = 'ResolventNote' },
}

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ('%d %s%s'):format(count, noun, count == 1 and '' or 's')
end

---@param event resolvent.Event
---@return resolvent.Place?
local function place_of(event)
  return event.file and event or nil
end

---@param client_id integer
---@param started resolvent.Started
---@return resolvent.Transcript
function Transcript.new(client_id, started)
  local self = setmetatable({
    client_id = client_id,
    started = started,
    rows = {},
    first_changed = 1,
    state = 'running',
    summary = '',
    is_outdated = false,
    is_closed = false,
    has_picture = started.command == 'resolvent.trace' or started.command == 'resolvent.explain',
    verdicts = {},
    errors = 0,
  }, Transcript)
  local title = started.query and ('?- %s.'):format(started.query) or vim.fs.basename(vim.uri_to_fname(started.uri))
  self:add({ text = title, highlight = 'ResolventQuery' })
  return self
end

--- Adds a copy of `row` for each line of its text.
---@param row resolvent.Row
function Transcript:add(row)
  self.open_row = nil
  for line in vim.gsplit(row.text, '\r?\n') do
    table.insert(self.rows, vim.tbl_extend('force', row, { text = line }))
  end
end

---@private
---@param index integer
---@param text string
function Transcript:extend(index, text)
  self.rows[index].text = self.rows[index].text .. text
  self.first_changed = math.min(self.first_changed, index)
end

--- Adds output, or the user's input.
---@param text string
---@param highlight string
function Transcript:write(text, highlight)
  for line, line_end in text:gsub('\r\n', '\n'):gmatch('([^\n]*)(\n?)') do
    if line ~= '' or line_end ~= '' then
      if self.open_row then
        self:extend(self.open_row, line)
      else
        self:add({ text = line, highlight = highlight })
      end
      self.open_row = line_end == '' and #self.rows or nil
    end
  end
end

--- What the program has written since its last line end: its question, if it now reads.
---@return string?
function Transcript:prompt()
  return self.open_row and self.rows[self.open_row].text
end

---@private
---@param mark string
function Transcript:close_answer(mark)
  if self.answer_row then
    self:extend(self.answer_row, mark)
    self.answer_row = nil
  end
end

---@return boolean
function Transcript:can_replay()
  return not (self.is_outdated or self.is_refused)
end

---@private
---@param event resolvent.Event
function Transcript:add_error(event)
  self:add({ text = 'Error: ' .. event.message, highlight = 'ResolventError', place = place_of(event) })
  if event.goal then
    self:add({ text = 'in ' .. event.goal, depth = 1, place = place_of(event) })
  end
end

---@private
---@param test resolvent.Event
function Transcript:add_test(test)
  self.verdicts[test.status] = (self.verdicts[test.status] or 0) + 1
  local name = test.unit and ('%s:%s'):format(test.unit, test.name) or ('?- %s.'):format(test.name)
  local instance = test.instance and (' (%s)'):format(test.instance) or ''
  for _, verdict in ipairs(VERDICTS) do
    if verdict.status == test.status then
      local text = ('%s %s%s'):format(verdict.mark, name, instance)
      self:add({ text = text, highlight = verdict.highlight, place = test })
    end
  end
  ---@param label string
  ---@param text string?
  ---@param place resolvent.Place?
  local function detail(label, text, place)
    if text then
      self:add({ text = label .. vim.trim(text), depth = 1, place = place })
    end
  end
  detail('', test.message)
  if test.status == 'failed' then
    detail('expected: ', test.expected)
    detail('actual:   ', test.actual)
    detail('error:    ', test.exception and test.exception.message, test.exception and place_of(test.exception))
    detail('output:   ', test.output)
  end
end

---@private
---@param done resolvent.Event
---@return string
function Transcript:statistics(done)
  local statistics = { self.started.query and counted(done.answers, 'answer') or nil }
  for _, verdict in ipairs(VERDICTS) do
    if self.verdicts[verdict.status] then
      table.insert(statistics, ('%d %s'):format(self.verdicts[verdict.status], verdict.status))
    end
  end
  if self.errors > 0 then
    table.insert(statistics, counted(self.errors, 'error'))
  end
  if done.inferences then
    table.insert(statistics, counted(done.inferences, 'inference'))
  end
  local is_brief = done.seconds < 1
  table.insert(statistics, is_brief and ('%.1f ms'):format(done.seconds * 1000) or ('%.1f s'):format(done.seconds))
  return table.concat(statistics, ', ')
end

---@private
---@param done resolvent.Event
function Transcript:finish(done)
  local is_plain_run = self.started.query and not self.has_picture
  self.state = is_plain_run and done.status == 'limit' and 'paused' or 'ended'
  self.summary = self:statistics(done)
  self:close_answer(done.status == 'exhausted' and '.' or self.state == 'paused' and ' ;' or ' ; …')
  if done.status == 'error' then
    self.is_refused = vim.startswith(done.error or '', 'error(picture_error(')
    self:add_error(done)
  elseif done.status == 'cancelled' then
    self:add({ text = 'Stopped.', highlight = 'ResolventWarning' })
  elseif done.status == 'timeout' then
    self:add({ text = 'Out of time.', highlight = 'ResolventWarning' })
  elseif done.status == 'halted' then
    self:add({ text = ('Halted with status %d.'):format(done.exit_status), highlight = 'ResolventNote' })
  elseif is_plain_run and done.status == 'exhausted' and done.answers == 0 then
    self:add({ text = 'false.', highlight = 'ResolventError' })
  end
end

---@return boolean
function Transcript:can_resume()
  return self.state == 'paused' and not self.is_outdated and not self.is_closed
end

--- Notes that the run has resumed, to find further answers.
function Transcript:resume()
  self.state = 'running'
  local last = self.rows[#self.rows]
  if vim.endswith(last.text, ' ;') then
    last.text, self.answer_row = last.text:sub(1, -3), #self.rows
  end
end

---@param event resolvent.Event
function Transcript:record(event)
  if event.event == 'output' then
    self:write(event.text, event.stream == 'stderr' and 'ResolventWarning' or 'ResolventOutput')
  elseif event.event == 'message' and not STATIC_CODES[event.code] then
    self.errors = self.errors + (event.severity == 'error' and 1 or 0)
    local highlight = event.severity == 'error' and 'ResolventError' or 'ResolventWarning'
    self:add({ text = event.message, highlight = highlight, place = place_of(event) })
  elseif event.event == 'answer' then
    self:close_answer(' ;')
    self:add({ text = table.concat(event.goals, ', ') })
    self.answer_row = #self.rows
  elseif event.event == 'test' then
    self:add_test(event)
  elseif event.event == 'done' then
    self:finish(event)
  end
end

---@param outcome resolvent.Outcome
function Transcript:add_picture(outcome)
  self.summary = outcome.picture.summary
  if outcome.picture.partial then
    self:add({ text = outcome.picture.partial, highlight = 'ResolventWarning' })
  end
  self:add({ text = '' })
  for _, row in ipairs(outcome.outline) do
    if row.text ~= outcome.picture.partial then
      self:add(row)
    end
  end
end

return Transcript
