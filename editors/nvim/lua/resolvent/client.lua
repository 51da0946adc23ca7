-- The plugin's side of the protocol: sends commands, and takes their events.

local Transcript = require('resolvent.transcript')
local hints = require('resolvent.hints')
local lenses = require('resolvent.lenses')
local pictures = require('resolvent.pictures')
local results = require('resolvent.results')

local M = {}

---@param text string
function M.warn(text)
  vim.notify('Resolvent: ' .. text, vim.log.levels.WARN)
end

--- The transcript of a run, unless a later run has taken over the split.
---@param client_id integer
---@param run_id integer
---@return resolvent.Transcript?
local function shown_transcript(client_id, run_id)
  local transcript = results.transcript
  return transcript and transcript.client_id == client_id and transcript.started.runId == run_id and transcript or nil
end

---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param buffer integer? The buffer whose pending edits are sent first.
local function request(client, command, argument, buffer)
  local params = { command = command, arguments = { next(argument) and argument or vim.empty_dict() } }
  ---@param outcome resolvent.Outcome?
  client:request('workspace/executeCommand', params, function(problem, outcome)
    if problem then
      return M.warn(problem.message)
    end
    local transcript = outcome and outcome.outline and shown_transcript(client.id, outcome.runId)
    if outcome and transcript then
      transcript:add_picture(outcome)
      local window = results.open()
      vim.api.nvim_win_set_cursor(window, { 1, 0 })
      vim.wo[window][0].foldlevel = 99
    end
  end, buffer)
end

---@param client vim.lsp.Client
---@param command string
---@param argument table
---@param buffer integer? The buffer whose pending edits are sent first.
function M.execute(client, command, argument, buffer)
  if command ~= 'resolvent.trace' then
    return request(client, command, argument, buffer)
  end
  pictures.choose(client, argument, buffer, function(chosen)
    request(client, command, chosen, buffer)
  end)
end

--- Waits for a line from the user, within the coroutine of a request.
---@param prompt string
---@return string?
local function ask(prompt)
  local waiting = coroutine.running()
  vim.schedule(function()
    vim.cmd.redraw()
    vim.ui.input({ prompt = prompt }, function(text)
      coroutine.resume(waiting, text)
    end)
  end)
  return coroutine.yield()
end

--- The run whose last request for input was dismissed.
---@type integer?
local dismissed

--- Dismissing the prompt ends the input. A program that then asks again would hold the user for
--- ever, so the second time stops it.
---@param params { runId: integer }
---@param context lsp.HandlerContext
---@return { text: string }|vim.NIL
local function on_input(_, params, context)
  local transcript = shown_transcript(context.client_id, params.runId)
  if transcript then
    transcript.state = 'reading'
    results.open()
  end
  local text = ask(transcript and transcript:prompt() or '|: ')
  if transcript and transcript.state == 'reading' then
    transcript.state = 'running'
    transcript:write((text or '') .. '\n', 'ResolventOutput')
    results.changed()
  end
  local client = vim.lsp.get_client_by_id(context.client_id)
  if client and not text and dismissed == params.runId then
    M.execute(client, 'resolvent.stop', { runId = params.runId })
  end
  dismissed = not text and params.runId or nil
  return text and { text = text } or vim.NIL
end

---@param started resolvent.Started
---@param context lsp.HandlerContext
local function on_started(_, started, context)
  local transcript = shown_transcript(context.client_id, started.runId)
  if transcript then
    transcript:resume()
  end
  results.show(transcript or Transcript.new(context.client_id, started))
  lenses.before_run(assert(vim.lsp.get_client_by_id(context.client_id)))
end

---@param event resolvent.Event
---@param context lsp.HandlerContext
local function on_event(_, event, context)
  local transcript = shown_transcript(context.client_id, event.runId)
  if transcript then
    transcript:record(event)
    results.changed()
  end
end

--- A recording edits its own file, and that edit must not mark it as outdated.
---@param params { runId: integer }
---@param context lsp.HandlerContext
local function on_outdated(_, params, context)
  local transcript = shown_transcript(context.client_id, params.runId)
  if transcript and transcript.started.command ~= 'resolvent.record' then
    transcript.is_outdated = true
    results.changed()
  end
end

---@param params { runId: integer }
---@param context lsp.HandlerContext
local function on_closed(_, params, context)
  local transcript = shown_transcript(context.client_id, params.runId)
  if transcript then
    transcript.is_closed = true
    results.changed()
  end
end

--- Only a reset needs a notice. Any other end of a session shows in the results of the query that caused it, and of
--- the next query.
---@param params { reason: string, message: string }
local function on_session_ended(_, params)
  if params.reason == 'reset' then
    vim.notify('Resolvent: the session was reset')
  end
end

--- If no browser opens, the server offers the picture as text, which the results show already.
---@param params lsp.ShowDocumentParams
---@param context lsp.HandlerContext
---@return lsp.ShowDocumentResult
local function on_show_document(problem, params, context)
  if params.external then
    return vim.lsp.handlers['window/showDocument'](problem, params, context)
  end
  M.warn('no browser could be opened')
  return { success = true }
end

---@type table<string, lsp.Handler>
M.handlers = {
  ['resolvent/started'] = on_started,
  ['resolvent/event'] = on_event,
  ['resolvent/outdated'] = on_outdated,
  ['resolvent/closed'] = on_closed,
  ['resolvent/sessionEnded'] = on_session_ended,
  ['resolvent/input'] = on_input,
  ['textDocument/inlayHint'] = hints.on_reply,
  ['window/showDocument'] = on_show_document,
  ['workspace/codeLens/refresh'] = lenses.on_refresh,
}

--- Lenses and code actions use these client-side commands, because Neovim would drop their results.
---@type table<string, fun(command: lsp.Command, context: table)>
M.commands = {}
for _, name in ipairs({ 'resolvent.trace', 'resolvent.explain' }) do
  M.commands[name] = function(command, context)
    local argument = command.arguments[1] --[[@as table]]
    M.execute(assert(vim.lsp.get_client_by_id(context.client_id)), name, argument, context.bufnr)
  end
end

M.commands['resolvent.debug'] = function(command)
  require('resolvent.debugger').start(nil, command.arguments[1] --[[@as table]])
end

--- Attaching is done by an autocommand, so that `on_attach` stays free for the user.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('resolvent.attach', {}),
  callback = function(event)
    if #vim.lsp.get_clients({ id = event.data.client_id, name = 'resolvent' }) == 0 then
      return
    end
    lenses.attach(event.buf)
    hints.attach(event.buf, event.data.client_id)
  end,
})

return M
