-- Mindstack for Neovim 0.11 or later. Save this as plugin/mindstack.lua in your configuration folder.

vim.filetype.add({
  extension = {
    plist = function(_, buffer)
      local first = vim.api.nvim_buf_get_lines(buffer, 0, 1, false)[1] or ""
      return first:match("^%s*<") and "xml" or "mindstack"
    end,
  },
})

vim.api.nvim_create_autocmd("FileType", {
  pattern = "mindstack",
  callback = function(event)
    vim.bo[event.buf].commentstring = "// %s"
  end,
})

vim.api.nvim_create_autocmd("Syntax", {
  pattern = "mindstack",
  callback = vim.schedule_wrap(function(event)
    if not vim.api.nvim_buf_is_valid(event.buf) then
      return
    end
    vim.api.nvim_buf_call(event.buf, function()
      vim.cmd([[
        syntax match Number "\<\d\+\(\.\d\+\)\?\>"
        syntax match Identifier "\w\+\ze\s*="
        syntax region String start=+"+ skip=+\\.+ end=+"+
        syntax match Comment "//.*"
        syntax region Comment start="/\*" end="\*/"
      ]])
    end)
  end),
})

vim.lsp.config("mindstack", {
  cmd = { "mindstack", "lsp" },
  -- The server is silent about JSON and XML files that hold no definitions.
  filetypes = { "mindstack", "json", "xml" },
  root_markers = { ".git" },
  settings = {
    mindstack = {
      -- vocabulary = "oolite",
      -- paths = { "src" },
      -- allow = { "DOCKED" },
      -- ignore = { "dead-handler" },
      strict = false,
    },
  },
})
vim.lsp.enable("mindstack")
