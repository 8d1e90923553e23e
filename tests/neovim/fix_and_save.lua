-- Drives Neovim as docs/editors.md sets it up: a diagnostic, its fix, a decision, a save and the exit.
-- Arguments: that page, and a copy of examples/ruth.
local page, project = arg[1], arg[2]

local function read(path)
  local file = assert(io.open(path, 'rb'))
  local text = file:read('*a')
  file:close()
  return text
end

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), 'never happened: ' .. what)
end

local function finding(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == code
  end)
end

local function settle(code, title)
  wait(code, function()
    return finding(code) ~= nil
  end)
  local diagnostic = finding(code)
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
  wait(title, function()
    return finding(code) == nil
  end)
end

assert(load(read(page):match('```lua\n(.-)```')))()
local exit_code
vim.lsp.config('onoma', {
  on_exit = function(code)
    exit_code = code
  end,
})
local book = project .. '/08RUT.usfm'
local before = read(book)
vim.cmd.edit(vim.fn.fnameescape(book))

settle('wrong-name', 'Replace with “Elimelech”')
-- Curly quotes stand before this one, so it also tests columns in UTF-8.
settle('rejected-rendering', 'Replace with “Yahweh”')
settle('missing-name', 'Dismiss here')
vim.cmd.write()

local after = before:gsub('Then Boaz, the husband', 'Then Elimelech, the husband'):gsub('Jehovah', 'Yahweh')
assert(after ~= before and read(book) == after, 'the saved book differs in more than the two names')
assert(read(project .. '/names.yaml'):find('dismiss: [RUT 1:14]', 1, true), 'the dismissal is not in the table')

-- Neovim would quit while the server is still storing what it learned from the save.
vim.lsp.get_clients({ name = 'onoma' })[1]:stop()
wait('the end of the server', function()
  return exit_code ~= nil
end)
assert(exit_code == 0, 'the server ended with code ' .. exit_code)
print('Neovim: diagnostics, fixes, a decision, the save and the exit all work\n')
