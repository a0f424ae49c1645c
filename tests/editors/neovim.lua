-- Uses `zxforge lsp` from Neovim, set up with the very lines that the manual gives.
-- `make editors` runs it, at the top of the project.

---@param what string
---@param is_so fun(): boolean
local function await(what, is_so)
  assert(vim.wait(60000, is_so, 10), "timed out waiting for " .. what)
  print("ok: " .. what .. "\n")
end

---@param name string
---@return string
local function text_of(name)
  return table.concat(vim.api.nvim_buf_get_lines(vim.fn.bufnr(name), 0, -1, true), "\n")
end

---@param pattern string
local function go_to(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, pattern)
end

---@param method string
---@return any
local function ask(method)
  local answers = assert(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 60000))
  return assert(select(2, next(answers)).result, method)
end

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(assert(manual:match("```lua\n(.-)```"))))()

local folder = vim.fn.tempname() .. "/my game £"
vim.fn.mkdir(folder .. "/tapes", "p")
vim.fn.chdir(folder)
vim.fn.writefile({ "machine = 'zx48'", "file = [{ basic = '../a.bas' }, { code = '../a.asm' }]" }, "tapes/a.toml")
vim.fn.writefile({ "1 CLEAR 39999: GO TO 2\r", '2 PRINT "£▀";USR @drow\r' }, "a.bas")
vim.fn.writefile({ " org 40000", "; Draws nothing.", "draw: ret" }, "a.asm")
vim.fn.writefile({ "load tapes/a.toml", "call draw", "expect running" }, "a.zxtest")

vim.cmd.edit("a.bas")
await("an error", function() return #vim.diagnostic.get(0) == 1 end)
local problem = vim.diagnostic.get(0)[1]
assert(vim.fn.getline(2):sub(problem.col + 1, problem.end_col) == "@drow", vim.inspect(problem))

go_to("drow")
vim.lsp.buf.code_action({ context = { only = { "quickfix" }, diagnostics = {} }, apply = true })
await("its fix", function() return text_of("a.bas"):find("@draw") ~= nil and #vim.diagnostic.get(0) == 0 end)

go_to("draw")
assert(ask("textDocument/hover").contents.value:find("Draws nothing.", 1, true))
assert(vim.iter(ask("textDocument/completion")):any(function(item) return item.label == "@draw" end))
await("colours", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  return token ~= nil and token.type == "function"
end)

vim.lsp.buf.code_action({ filter = function(action) return action.title:find("Renumber") ~= nil end, apply = true })
await("renumbering", function() return text_of("a.bas"):find("^10 CLEAR 39999: GO TO 20\n20 ") ~= nil end)

go_to("draw")
vim.lsp.buf.definition()
await("a definition", function() return vim.fn.getline(".") == "draw: ret" end)
await("a hint", function()
  local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
  return hint ~= nil and hint.inlay_hint.label == "1 byte, 10 T-states"
end)
assert(ask("textDocument/documentSymbol")[1].name == "draw")

vim.lsp.buf.rename("paint")
await("renaming", function() return vim.fn.getline(".") == "paint: ret" end)
assert(text_of("a.bas"):find('"£▀";USR @paint$') and text_of("a.zxtest"):find("call paint\n"))

local client = vim.lsp.get_clients({ name = "zxforge" })[1]
client:stop()
await("the server to stop", function() return #vim.lsp.get_clients() == 0 end)
