-- The part of nvim-dap's interface that the tests use, as no package source has that plugin.
-- With NVIM_DAP set to a checkout of it, the same tests drive the real one.

local breakpoints = require('dap.breakpoints').get()

local M = { adapters = {}, configurations = {} }

---@type { process: vim.SystemObj, replies: function[], current_frame: table? }?
local session

---@param command string
---@param arguments table
---@param on_body fun(body: table)?
local function request(command, arguments, on_body)
  local own = assert(session, 'no session is running')
  table.insert(own.replies, on_body or function() end)
  local body = vim.json.encode({ seq = #own.replies, type = 'request', command = command, arguments = arguments })
  own.process:write(('Content-Length: %d\r\n\r\n%s'):format(#body, body))
end

---@param message table
local function take(message)
  if message.type == 'response' then
    assert(message.success, message.message)
    assert(session, 'no session is running').replies[message.request_seq](message.body)
  elseif message.event == 'initialized' then
    for buffer, lines in pairs(breakpoints) do
      request('setBreakpoints', { source = { path = vim.api.nvim_buf_get_name(buffer) }, breakpoints = lines })
    end
    request('configurationDone', vim.empty_dict())
  elseif message.event == 'stopped' then
    request('stackTrace', { threadId = 1 }, function(body)
      assert(session, 'no session is running').current_frame = body.stackFrames[1]
      vim.api.nvim_win_set_cursor(0, { body.stackFrames[1].line, 0 })
    end)
  elseif message.event == 'terminated' then
    assert(session, 'no session is running').process:write(nil)
    session = nil
  end
end

---@param adapter table
---@param launch table
local function start(adapter, launch)
  local unread = ''
  local function on_output(_, text)
    unread = unread .. (text or '')
    while true do
      local length, from = unread:match('^Content%-Length: (%d+)\r\n\r\n()')
      if not length or #unread < from + length - 1 then
        return
      end
      vim.schedule_wrap(take)(vim.json.decode(unread:sub(from, from + length - 1)))
      unread = unread:sub(from + length)
    end
  end
  local process = vim.system({ adapter.command, unpack(adapter.args) }, { stdin = true, stdout = on_output })
  session = { process = process, replies = {} }
  request('initialize', { adapterID = launch.type }, function()
    request(launch.request, launch)
  end)
end

---@param configuration table
function M.run(configuration)
  M.adapters[configuration.type](function(adapter)
    adapter.enrich_config(configuration, function(launch)
      start(adapter, launch)
    end)
  end, configuration)
end

function M.continue()
  if session then
    return request('continue', { threadId = 1 })
  end
  M.run(M.configurations[vim.bo.filetype][1])
end

function M.step_back()
  request('stepBack', { threadId = 1 })
end

function M.toggle_breakpoint()
  local buffer = vim.api.nvim_get_current_buf()
  breakpoints[buffer] = not breakpoints[buffer] and { { line = vim.fn.line('.') } } or nil
end

function M.session()
  return session
end

return M
