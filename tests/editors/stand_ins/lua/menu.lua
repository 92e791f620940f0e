-- What makes a completion plugin a hazard: at each letter it preselects a word from the buffer or
-- from a language server, and Enter takes it.
local M = { words = {} }

local function typed()
  return vim.api.nvim_get_current_line():sub(1, vim.fn.col('.') - 1):match('%a*$')
end

local function candidates()
  local words = vim.split(table.concat(vim.fn.getline(1, '$'), ' '), '%A+')
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = 0 })) do
    if client.server_capabilities.completionProvider then
      local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
      for _, item in
        ipairs(client:request_sync('textDocument/completion', params, 30000).result.items)
      do
        table.insert(words, item.label)
      end
    end
  end
  return words
end

function M.show(words)
  M.words = words
  M.on_change()
end

function M.complete()
  local start = typed()
  M.show(vim.tbl_filter(function(word)
    return start ~= '' and word ~= start and vim.startswith(word, start)
  end, candidates()))
end

function M.is_open()
  return M.words[1] ~= nil
end

--- The keys that type the rest of the first word.
function M.accept()
  return M.is_open() and M.words[1]:sub(#typed() + 1) or nil
end

return M
