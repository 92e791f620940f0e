-- Written by editors/write_settings.py. Do not edit.
-- stylua: ignore
return {
  enabled = { default = true, expected = 'true or false' },
  display = { default = 'auto', enum = { 'auto', 'ghost', 'list' }, expected = '"auto" or "ghost" or "list"' },
  listDelayMs = { default = 400, minimum = 0, maximum = 10000, expected = 'a whole number from 0 to 10000' },
  autoSpace = { default = false, expected = 'true or false' },
  serverPath = { default = '', expected = 'a path' },
  filetypes = { default = { 'markdown', 'mdx', 'quarto', 'rmd', 'pandoc', 'tex', 'plaintex', 'typst', 'rst', 'asciidoc', 'org', 'mail', 'text', 'gitcommit' }, expected = 'a list' },
  keys = { default = true, expected = 'true or false' },
  ownList = { default = true, expected = 'true or false' },
}
