-- `:Resolvent`, and what the keys of the results do.

local client = require('resolvent.client')
local results = require('resolvent.results')

local M = {}

local STRATEGIES = { 'dfs', 'bfs', 'iddfs' }

--- Sends a command about the query at the cursor, or about the shown query if the cursor is in the results. A query
--- that is typed goes to the session of the file, and takes over nothing from an earlier one. A picture of the run in
--- the results is a replay, which changes nothing.
---@param command string
---@param argument table
local function send(command, argument)
  local buffer = vim.api.nvim_get_current_buf()
  local started = results.is_current_buffer() and results.transcript and results.transcript.started
  local is_picture = command == 'resolvent.trace' or command == 'resolvent.explain'
  if argument.query then
    argument.session = true
  elseif started and started.query and is_picture and results.transcript:can_replay() then
    argument.runId = started.runId
  elseif started then
    local asked = { query = started.query, strategy = started.strategy, session = (started.origin or started).session }
    argument = vim.tbl_extend('keep', argument, asked)
  end
  if started then
    buffer = vim.uri_to_bufnr(started.uri)
  end
  local server = vim.lsp.get_clients({ bufnr = buffer, name = 'resolvent' })[1]
  if not server then
    return client.warn('no server is attached to this buffer. See :checkhealth resolvent')
  end
  argument.uri = vim.uri_from_bufnr(buffer)
  if not started and not argument.whole_file then
    argument.position = vim.lsp.util.make_position_params(0, server.offset_encoding).position
  end
  argument.whole_file = nil
  client.execute(server, command, argument, buffer)
end

--- Sends a command about the run in the results.
---@param command string
---@param argument table
local function send_about_run(command, argument)
  local transcript = results.transcript
  local server = transcript and vim.lsp.get_client_by_id(transcript.client_id)
  if not (transcript and server) then
    return client.warn('nothing has been run')
  end
  argument.runId = transcript.started.runId
  client.execute(server, command, argument, vim.uri_to_bufnr(transcript.started.uri))
end

--- Each subcommand takes the text after its name, if there is any, and whether the command had a `!`.
---@type table<string, fun(text: string?, bang: boolean)>
local subcommands = {}

function subcommands.run(strategy)
  send('resolvent.run', { strategy = strategy })
end

function subcommands.next(count)
  send_about_run('resolvent.next', { limit = tonumber(count) })
end

function subcommands.all()
  local transcript = results.transcript
  if results.is_current_buffer() and transcript and transcript:can_resume() then
    return send_about_run('resolvent.next', { limit = 0 })
  end
  send('resolvent.run', { limit = 0 })
end

function subcommands.stop()
  for _, server in ipairs(vim.lsp.get_clients({ name = 'resolvent' })) do
    client.execute(server, 'resolvent.stop', {})
  end
end

function subcommands.query(goal)
  if goal then
    return send('resolvent.run', { query = goal })
  end
  vim.ui.input({ prompt = '?- ' }, function(text)
    if text and text:find('%S') then
      send('resolvent.run', { query = text })
    end
  end)
end

function subcommands.reset()
  send('resolvent.reset', {})
end

function subcommands.tree(goal, bang)
  send('resolvent.trace', { query = goal, show = bang })
end

function subcommands.picture(goal, bang)
  send('resolvent.trace', { query = goal, show = bang, choose = true })
end

function subcommands.explain(goal, bang)
  send('resolvent.explain', { query = goal, show = bang })
end

function subcommands.debug(goal)
  require('resolvent.debugger').start(goal)
end

function subcommands.strategy(name)
  send('resolvent.strategy', { strategy = name })
end

function subcommands.record(_, bang)
  send('resolvent.record', { whole_file = bang })
end

function subcommands.test()
  send('resolvent.test', {})
end

function subcommands.results()
  vim.api.nvim_set_current_win(results.open())
end

---@param words string What follows `:Resolvent`.
---@param bang boolean
function M.execute(words, bang)
  local name, text = words:match('^%s*(%S*)%s*(.-)%s*$')
  local subcommand = subcommands[name == '' and 'run' or name]
  if not subcommand then
    return client.warn(('`%s` is none of %s'):format(name, table.concat(M.complete('', ''), ', ')))
  end
  subcommand(text ~= '' and text or nil, bang)
end

---@param lead string The word being typed.
---@param line string
---@return string[]
function M.complete(lead, line)
  local subcommand = line:match('Res%a*!?%s+(%S+)%s')
  local words = not subcommand and vim.tbl_keys(subcommands)
    or (subcommand == 'run' or subcommand == 'strategy') and STRATEGIES
    or {}
  local matches = vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
  table.sort(matches)
  return matches
end

--- Shows the source of the row at the cursor. Hover there then gives the values at its node.
---@param enter boolean
function M.visit(enter)
  local row = results.row(vim.fn.line('.'))
  if row and row.node then
    send_about_run('resolvent.select', { node = row.node })
  end
  if row and row.place then
    require('resolvent.source').show(row.place, enter)
  end
end

function M.open_in_browser()
  local is_explanation = results.transcript and results.transcript.started.command == 'resolvent.explain'
  M.execute(is_explanation and 'explain' or 'tree', true)
end

return M
