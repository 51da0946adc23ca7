-- `:checkhealth resolvent`

local M = {}

local TIMEOUT_MS = 10000

---@param path string
local function check_program(path)
  local version = vim.system({ path, '--version' }, { text = true }):wait(TIMEOUT_MS)
  local run = vim.system({ path, 'run', '-q', 'X is 6 * 7' }, { text = true }):wait(TIMEOUT_MS)
  if vim.trim(run.stdout or '') == 'X = 42.' then
    vim.health.ok(('%s at %s runs a query'):format(vim.trim(version.stdout), path))
  else
    vim.health.error(('%s cannot run a query: %s'):format(path, vim.trim(run.stderr or '')))
  end
end

function M.check()
  vim.health.start('Resolvent')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  local path, name = require('resolvent.binary').configured()
  if path then
    check_program(path)
  else
    vim.health.error(('the program `%s` was not found'):format(name), {
      'Put it on the PATH, from a release archive or by `cargo install --locked --path server`.',
      "Or name it: vim.lsp.config('resolvent', { cmd = { '/path/to/resolvent', 'lsp' } })",
    })
  end

  local settings = vim.lsp.config.resolvent.init_options or {}
  if settings.events ~= true then
    vim.health.warn('`init_options.events` is off, so the results split stays empty')
  end
  vim.health.info(settings.sandbox == false and 'Runs are not sandboxed' or 'Runs are sandboxed')
  if vim.g.filetype_pl and vim.g.filetype_pl ~= 'prolog' then
    vim.health.warn(('g:filetype_pl makes every .pl file %s'):format(vim.g.filetype_pl))
  end

  if require('resolvent.debugger').register() then
    vim.health.ok('nvim-dap is set up for Prolog')
  else
    vim.health.info('nvim-dap is not installed, so there is no debugger')
  end

  local servers = vim.lsp.get_clients({ name = 'resolvent' })
  for _, server in ipairs(servers) do
    vim.health.ok(('a server is running for %s'):format(server.root_dir or 'single files'))
  end
  if #servers == 0 then
    vim.health.info('No server is running. One starts with the first Prolog buffer.')
  end
end

return M
