local client = require('resolvent.client')

---@type vim.lsp.Config
return {
  cmd = { require('resolvent.binary').find(), 'lsp' },
  filetypes = { 'prolog' },
  root_markers = { 'resolvent.toml', 'pack.pl', '.git' },
  init_options = { events = true },
  capabilities = { workspace = { codeLens = { refreshSupport = true } } },
  commands = client.commands,
  handlers = client.handlers,
}
