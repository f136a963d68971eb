-- Works on a project as a user of Neovim would. Any error makes nvim exit with 1.

local PATIENCE = 60000 -- milliseconds

---@param what string
---@param got any
---@param want any
local function expect(what, got, want)
	assert(vim.deep_equal(got, want), ("%s: got %s, want %s"):format(what, vim.inspect(got), vim.inspect(want)))
end

---@param what string
---@param is_done fun(): boolean
local function await(what, is_done)
	assert(vim.wait(PATIENCE, is_done, 10), "waited in vain for " .. what)
end

---@return vim.lsp.Client?
local function server()
	return vim.lsp.get_clients({ name = "refold", bufnr = 0 })[1]
end

---@param path string
local function open(path)
	vim.cmd.edit(path)
	await("the server", function() return server() ~= nil end)
end

---@param method string
---@param params table
---@return any
local function ask(method, params)
	local answer = assert(assert(server()):request_sync(method, params, PATIENCE))
	assert(not answer.err, vim.inspect(answer.err))
	return answer.result
end

---@param path string
---@return string
local function short(path)
	return vim.fn.fnamemodify(path, ":t")
end

-- Returns what is underlined in all files, once the server has caught up.
---@return string[]
local function underlined()
	ask("workspace/executeCommand", { command = "refold.check" })
	local found = {} ---@type string[]
	for _, d in ipairs(vim.diagnostic.get()) do
		vim.fn.bufload(d.bufnr)
		local text = vim.api.nvim_buf_get_text(d.bufnr, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
		table.insert(found, ("%s:%d: %s"):format(short(vim.api.nvim_buf_get_name(d.bufnr)), d.lnum + 1, text))
	end
	table.sort(found)
	return found
end

-- Puts the cursor on the first match of a Vim pattern.
---@param pattern string
local function go_to(pattern)
	vim.fn.cursor(1, 1)
	assert(vim.fn.search(pattern, "c") > 0, "there is no " .. pattern)
end

---@param keys string
local function press(keys)
	vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

-- A Go program beside the game gets no server.
vim.cmd.edit("tool/main.go")
expect("servers for Go", vim.lsp.get_clients({ _uninitialized = true }), {})

open("my gâme/main/hero.script")
expect("file type", vim.bo.filetype, "lua")
expect("diagnostics", underlined(), { "hero.script:2: rnu" })

-- A quick fix.
go_to("rnu")
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("^Change to .?run") ~= nil end })
await("the quick fix", function() return vim.bo.modified end)
expect("diagnostics after the fix", underlined(), {})

-- Completion in a new line that is not saved.
go_to("^end")
press([[O<C-u><Tab>msg.post("/door#", "open")<Esc>F#l]])
local encoding = assert(server()).offset_encoding
local items = ask("textDocument/completion", vim.lsp.util.make_position_params(0, encoding)).items ---@type lsp.CompletionItem[]
expect("completions", vim.tbl_map(function(item) return item.label end, items), { "lock" })
vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.api.nvim_get_current_buf(), encoding)
expect("diagnostics after completing", underlined(), {})

-- References, in Lua and in a scene.
go_to([[/\zsdoor"]])
local uses ---@type string[]?
vim.lsp.buf.references({ includeDeclaration = false }, {
	on_list = function(list)
		uses = vim.tbl_map(function(item) return short(item.filename) .. ":" .. item.lnum end, list.items)
		table.sort(uses)
	end,
})
await("the references", function() return uses ~= nil end)
expect("references", uses, { "hero.script:3", "hero.script:4", "main.collection:5" })

-- A rename, which also edits a file that is not open.
vim.lsp.buf.rename("gate")
await("the rename", function() return vim.api.nvim_get_current_line():find("/gate") ~= nil end)
expect("diagnostics after the rename", underlined(), {})

-- The definition, in the collection's unsaved text.
go_to([[/\zsgate"]])
vim.lsp.buf.definition()
await("the definition", function() return short(vim.api.nvim_buf_get_name(0)) == "main.collection" end)
expect("the definition's line", vim.api.nvim_get_current_line(), '  id: "gate"')

-- A slip inside an escaped string is underlined in the script that it breaks, until it is undone.
await("the server", function() return server() ~= nil end)
vim.cmd.wall()
go_to([[\\"\zslock]])
press("ib<Esc>")
expect("diagnostics after a slip", underlined(), { "hero.script:4: lock" })
press("x")
expect("diagnostics at the end", underlined(), {})
vim.cmd.wall()
