-- Shows answers as inlay hints after their queries. They change without an edit, which Neovim does not expect.

local options = require('resolvent.options')

local M = {}

--- Makes Neovim draw the hints that it has anew, and fetch them again.
---@param client_id integer
local function refresh(client_id)
  local method = 'workspace/inlayHint/refresh'
  if vim.lsp.get_client_by_id(client_id) then
    vim.lsp.handlers[method](nil, nil, { client_id = client_id, method = method })
  end
end

---@param buffer integer
---@param client_id integer
function M.attach(buffer, client_id)
  if options().hints then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  -- A hidden buffer is left out when the server calls for a refresh.
  vim.api.nvim_create_autocmd('BufWinEnter', {
    group = vim.api.nvim_create_augroup('resolvent.hints.' .. buffer, {}),
    buffer = buffer,
    callback = function()
      refresh(client_id)
    end,
  })
end

--- Refreshes again when the hints have changed: if the screen is drawn between a refresh and its reply, Neovim takes
--- the old hints for the new.
---@param problem lsp.ResponseError?
---@param hints lsp.InlayHint[]?
---@param context lsp.HandlerContext
function M.on_reply(problem, hints, context)
  local buffer, text = context.bufnr, vim.inspect(hints)
  vim.lsp.handlers['textDocument/inlayHint'](problem, hints, context)
  if not problem and buffer and vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].resolvent_hints ~= text then
    vim.b[buffer].resolvent_hints = text
    refresh(context.client_id)
  end
end

return M
