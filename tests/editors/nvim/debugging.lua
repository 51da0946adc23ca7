local Editor = require('editor')

local PROGRAM = [[
parent(tom, bob).
parent(bob, ann).
grand(Old, Young) :-
    parent(Old, Middle),
    parent(Middle, Young).

?- grand(tom, Who).]]

local function with_dap()
  local folder = vim.env.NVIM_DAP or vim.fs.joinpath(vim.fn.getcwd(), 'tests/editors/nvim/stand-in')
  local editor = Editor.start('main.pl', { ['main.pl'] = PROGRAM }, ('vim.opt.runtimepath:append(%q)'):format(folder))
  editor:see('Debug')
  return editor
end

---@param name string? The name of the innermost frame, or nothing after the end of the session.
local function reach_frame(editor, name)
  editor:wait('the frame ' .. tostring(name), function()
    -- Neovim evaluates nothing while it waits for a key.
    return not vim.rpcrequest(editor.channel, 'nvim_get_mode').blocking
      and editor:evaluate("vim.tbl_get(require('dap').session() or {}, 'current_frame', 'name')") == (name or vim.NIL)
  end)
end

return {
  {
    name = 'the debugger stops at a breakpoint in edited text, and steps back',
    run = function()
      local editor = with_dap()
      editor:type(':%s/bob/bea/<CR>')
      editor:go_to('parent(Middle')
      editor:type(":lua require('dap').toggle_breakpoint()<CR>")
      editor:go_to('?- grand')
      editor:click('Debug')
      reach_frame(editor, 'Call: parent(bea, Young)')
      editor:reach_line('    parent(Middle, Young).')
      editor:type(":lua require('dap').step_back()<CR>")
      reach_frame(editor, 'Exit: parent(tom, bea)')
      editor:type(":lua require('dap').continue()<CR>")
      reach_frame(editor, 'Call: parent(bea, Young)')
      editor:type(":lua require('dap').continue()<CR>")
      reach_frame(editor, nil)
    end,
  },
  {
    name = 'the debugger starts by its configuration or the command, and stops on entry',
    run = function()
      local editor = with_dap()
      editor:type(":lua require('dap').continue()<CR>")
      reach_frame(editor, 'Call: grand(tom, Who)')
      editor:type(":lua require('dap').continue()<CR>")
      reach_frame(editor, nil)
      editor:type(':Resolvent debug parent(X, ann)<CR>')
      reach_frame(editor, 'Call: parent(X, ann)')
      editor:type(':checkhealth resolvent<CR>')
      editor:see('nvim-dap is set up')
    end,
  },
  {
    name = 'the debugger has no lens without nvim-dap',
    run = function()
      local editor = Editor.start('main.pl', { ['main.pl'] = PROGRAM })
      editor:see('Explain')
      assert(not editor:screen():find('Debug'), editor:screen())
      editor:type(':Resolvent debug<CR>')
      editor:see('needs the plugin nvim-dap')
    end,
  },
}
