local client = require('resolvent.client')

---@type vim.lsp.Config
return {
  cmd = { require('resolvent.binary').find(), 'lsp' },
  filetypes = { 'prolog' },
  root_markers = { 'resolvent.toml', 'pack.pl', '.git' },
  -- Neovim 0.11 puts lenses behind the text, where there is room for few.
  init_options = { events = true, lenses = vim.fn.has('nvim-0.12') == 0 and { 'tree', 'explain' } or nil },
  capabilities = { workspace = { codeLens = { refreshSupport = true } } },
  commands = client.commands,
  handlers = client.handlers,
}
