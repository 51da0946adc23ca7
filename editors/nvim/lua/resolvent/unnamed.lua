-- Neovim gives all unnamed buffers one URI, and cannot find any of them by it. So an unnamed Prolog
-- buffer gets a placeholder name, until it is written to a file.

local M = {}

local group = vim.api.nvim_create_augroup('resolvent.unnamed', {})

--- Has the servers close the buffer by its placeholder name, and open it by its new name.
---@param buffer integer
---@param placeholder string
local function before_rename(buffer, placeholder)
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = buffer })) do
    vim.lsp.buf_detach_client(buffer, client.id)
  end
  vim.schedule(function()
    -- Renaming leaves the old name behind as a buffer.
    local leftover = vim.fn.bufadd(placeholder)
    if leftover ~= buffer then
      vim.api.nvim_buf_delete(leftover, {})
    end
    if vim.api.nvim_buf_is_loaded(buffer) then
      vim.bo[buffer].filetype = vim.bo[buffer].filetype
    end
  end)
end

--- Does what `:write` does to an unnamed buffer.
---@param buffer integer
---@param placeholder string
---@param file string
local function write(buffer, placeholder, file)
  if file == placeholder then
    return vim.notify('E32: No file name', vim.log.levels.ERROR)
  end
  local options = vim.v.cmdarg
  vim.api.nvim_buf_set_name(buffer, file)
  -- Neovim has already refused to overwrite a file without `!`.
  vim.cmd('write!' .. options)
end

--- Names an unnamed buffer, so that the server takes it for a new file in the current directory.
---@param buffer integer
function M.name(buffer)
  if vim.api.nvim_buf_get_name(buffer) ~= '' then
    return
  end
  local path = vim.fs.joinpath(vim.fn.getcwd(), 'Untitled-' .. buffer)
  local placeholder = vim.uri_from_fname(path):gsub('^file', 'untitled')
  vim.api.nvim_buf_set_name(buffer, placeholder)
  for name, action in pairs({ BufFilePre = before_rename, BufWriteCmd = write }) do
    vim.api.nvim_create_autocmd(name, {
      group = group,
      buffer = buffer,
      nested = true,
      callback = function(event)
        action(buffer, placeholder, event.match)
      end,
    })
  end
end

return M
