-- A second Neovim, in a terminal of this one. Tests type into it and read its screen, as a user does.

local Editor = {}
Editor.__index = Editor

--- Only a hang takes this long.
local PATIENCE_MS = 60000

local project = vim.fn.getcwd()
local binary_folder = vim.fs.dirname(vim.fn.fnamemodify(vim.env.RESOLVENT, ':p'))

--- Starts in a new folder that holds `files`, and opens `name`. Nothing sets the plugin up.
function Editor.start(name, files, settings)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder, 'p')
  for file, text in pairs(files) do
    vim.fn.writefile(vim.split(text, '\n'), vim.fs.joinpath(folder, file))
  end
  local address = vim.fn.tempname()
  local environment = { PATH = binary_folder .. ':' .. vim.env.PATH, LC_ALL = 'C.UTF-8' }
  for _, kind in ipairs({ 'CONFIG', 'DATA', 'STATE', 'CACHE' }) do
    environment['XDG_' .. kind .. '_HOME'] = vim.fn.tempname()
  end
  local plugin = ('lua vim.opt.runtimepath:prepend(%q) %s'):format(project .. '/editors/nvim', settings or '')
  vim.cmd.enew()
  local command = { vim.v.progpath, '--clean', '-n', '--listen', address, '--cmd', plugin, name }
  local job = vim.fn.jobstart(command, { term = true, cwd = folder, env = environment })
  local self = setmetatable({ job = job, terminal = vim.api.nvim_get_current_buf(), folder = folder }, Editor)
  self:see(name)
  self.channel = vim.fn.sockconnect('pipe', address, { rpc = true })
  return self
end

function Editor.example(name)
  return Editor.start(name, { [name] = table.concat(vim.fn.readfile(project .. '/examples/' .. name), '\n') })
end

function Editor:screen()
  return table.concat(vim.api.nvim_buf_get_lines(self.terminal, 0, -1, false), '\n')
end

function Editor:wait(what, holds)
  if not vim.wait(PATIENCE_MS, holds, 20) then
    error(('waited in vain for %s, with this on the screen:\n%s'):format(what, self:screen()), 0)
  end
end

function Editor:see(...)
  for _, text in ipairs({ ... }) do
    self:wait(vim.inspect(text), function()
      return self:screen():find(text, 1, true) ~= nil
    end)
  end
end

function Editor:see_no(text)
  self:wait('the end of ' .. vim.inspect(text), function()
    return not self:screen():find(text, 1, true)
  end)
end

function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

--- Puts the cursor on the first `text`.
function Editor:go_to(text)
  self:type(("gg0:call search('\\V%s', 'c')<CR>zz"):format(text))
end

--- Picks the entry of a menu that begins with `title`.
function Editor:choose(title)
  local number
  self:wait('the choice ' .. title, function()
    number = self:screen():match('\n(%d+): ' .. vim.pesc(title))
    return number ~= nil and self:screen():find('Type number') ~= nil
  end)
  self:type(number .. '<CR>')
end

--- Runs a lens of the line at the cursor.
function Editor:click(title)
  self:type(':lua vim.lsp.codelens.run()<CR>')
  self:choose(title)
end

function Editor:evaluate(expression)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', 'return ' .. expression, {})
end

--- Waits until the server has the current buffer. Only edits from then on bring answers.
function Editor:attach()
  self:wait('the server', function()
    return self:evaluate("#vim.lsp.get_clients({ bufnr = 0, name = 'resolvent' })") == 1
  end)
end

function Editor:reach_line(text)
  self:wait('the cursor on ' .. text, function()
    return self:evaluate("vim.bo.filetype .. ' ' .. vim.fn.getline('.')") == 'prolog ' .. text
  end)
end

function Editor.close_all()
  for _, channel in ipairs(vim.api.nvim_list_chans()) do
    if channel.mode == 'terminal' then
      vim.fn.jobstop(channel.id)
      vim.fn.jobwait({ channel.id }, PATIENCE_MS)
      vim.api.nvim_buf_delete(channel.buffer, { force = true })
    end
  end
end

return Editor
