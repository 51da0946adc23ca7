local client = require('resolvent.client')

---@type lsp.LSPObject
local settings = { events = true }
if vim.fn.has('nvim-0.12') == 0 then
  -- Neovim 0.11 shows lenses at the end of the line, where there is room for few.
  settings.lenses = { 'debug', 'tree', 'explain' }
end

---@type vim.lsp.Config
return {
  cmd = { require('resolvent.binary').find(), 'lsp' },
  filetypes = { 'prolog' },
  root_dir = function(buffer, on_dir)
    -- This is the last moment before the server hears of the buffer. The markers decide the root.
    require('resolvent.unnamed').name(buffer)
    on_dir(nil)
  end,
  root_markers = { 'resolvent.toml', 'pack.pl', '.git' },
  init_options = settings,
  before_init = function(params)
    -- Any earlier, this would load nvim-dap for those who open no Prolog file.
    local own = { debugger = require('resolvent.debugger').register() }
    params.initializationOptions = vim.tbl_extend('force', own, params.initializationOptions --[[@as table]])
  end,
  capabilities = { workspace = { codeLens = { refreshSupport = true } } },
  commands = client.commands,
  handlers = client.handlers,
}
