-- The set-up of nvim-dap, and the start of its sessions.

local M = {}

---@param text string
local function warn(text)
  require('resolvent.client').warn(text)
end

---@return boolean
local function has_breakpoints()
  for buffer, breakpoints in pairs(require('dap.breakpoints').get()) do
    if #breakpoints > 0 and vim.bo[buffer].filetype == 'prolog' then
      return true
    end
  end
  return false
end

--- The adapter reads the program from disk.
local function write_edits()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local is_file = vim.startswith(vim.uri_from_bufnr(buffer), 'file:') and vim.api.nvim_buf_get_name(buffer) ~= ''
    if is_file and vim.bo[buffer].filetype == 'prolog' and vim.bo[buffer].modified then
      vim.api.nvim_buf_call(buffer, function()
        vim.cmd('silent update')
      end)
    end
  end
end

---@param queries { query: string, line: integer }[]
---@param on_choice fun(choice: { query: string, line: integer? })
local function choose(queries, on_choice)
  if #queries == 0 then
    return vim.ui.input({ prompt = '?- ' }, function(text)
      if text then
        on_choice({ query = text })
      end
    end)
  end
  local function format_item(choice)
    return '?- ' .. choice.query:gsub('%s+', ' ')
  end
  vim.ui.select(queries, { prompt = 'Query to debug', format_item = format_item }, function(choice)
    if choice then
      on_choice(choice)
    end
  end)
end

--- Completes a launch with what the server knows: the settings, and the query or the test at a place.
---@param given table
---@param place { uri: string, position: lsp.Position? }? By default the cursor, or the given program.
---@param on_launch fun(launch: table)
local function complete(given, place, on_launch)
  local server = vim.lsp.get_clients({ bufnr = 0, name = 'resolvent' })[1]
    or vim.lsp.get_clients({ name = 'resolvent' })[1]
  if not server then
    return warn('no server is running. See :checkhealth resolvent')
  end
  write_edits()
  if given.program then
    given = vim.tbl_extend('force', given, { program = vim.fn.fnamemodify(given.program, ':p') })
  end
  place = place
    or given.program and { uri = vim.uri_from_fname(given.program) }
    or { uri = vim.uri_from_bufnr(0), position = vim.lsp.util.make_position_params(0, server.offset_encoding).position }
  server:request(
    'workspace/executeCommand',
    { command = 'resolvent.debug', arguments = { place } },
    function(problem, own)
      if problem then
        return warn(problem.message)
      end
      local queries = own.queries
      -- Without a breakpoint the run would be over before anything is seen.
      own.queries, own.stopOnEntry = nil, not has_breakpoints()
      if given.query then
        own.line, own.test, queries = nil, nil, nil
      end
      if queries and not given.program then
        return choose(queries, function(choice)
          on_launch(vim.tbl_extend('force', own, choice, given))
        end)
      end
      on_launch(vim.tbl_extend('force', own, given))
    end,
    0
  )
end

---@param on_adapter fun(adapter: table)
local function adapter(on_adapter)
  local path, name = require('resolvent.binary').configured()
  on_adapter({
    type = 'executable',
    command = path or name,
    args = { 'dap' },
    enrich_config = function(launch, on_launch)
      if launch.roots then
        return on_launch(launch)
      end
      complete(launch, nil, on_launch)
    end,
  })
end

--- Registers the adapter and a configuration, but replaces none of the user's.
---@return boolean is_installed Whether nvim-dap is there.
function M.register()
  local is_installed, dap = pcall(require, 'dap')
  if is_installed and not dap.adapters.resolvent then
    dap.adapters.resolvent = adapter
    dap.configurations.prolog = dap.configurations.prolog
      or { { type = 'resolvent', request = 'launch', name = 'The query at the cursor' } }
  end
  return is_installed
end

--- Debugs a goal, or else the query or the test at a place.
---@param goal string?
---@param place { uri: string, position: lsp.Position }? By default the cursor.
function M.start(goal, place)
  if not M.register() then
    return warn('debugging needs the plugin nvim-dap')
  end
  complete({ query = goal }, place, function(launch)
    require('dap').run(launch)
  end)
end

return M
