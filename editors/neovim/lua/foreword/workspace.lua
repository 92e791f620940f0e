-- Chooses the folders whose prose the server learns from.
local M = {}

local markers = { '.git', '.obsidian', '.foreword-words.txt' }

--- The nearest project folder, unless it is the home folder (a dotfiles repository) or above.
---@return string?
function M.root(buf)
  local name = vim.api.nvim_buf_get_name(buf)
  local folder = name == '' and vim.fn.getcwd() or vim.fs.dirname(name)
  local root = vim.fs.dirname(vim.fs.find(markers, { path = folder, upward = true })[1])
  if root and not vim.fs.relpath(vim.fn.resolve(root), vim.fn.resolve(vim.fs.normalize('~'))) then
    return root
  end
end

--- Tell a running server about the project of a newly attached buffer.
function M.include(client, buf)
  local root = M.root(buf)
  if not root then
    return
  end
  local folder = { uri = vim.uri_from_fname(root), name = root }
  client.workspace_folders = client.workspace_folders or {}
  for _, known in ipairs(client.workspace_folders) do
    if known.uri == folder.uri then
      return
    end
  end
  table.insert(client.workspace_folders, folder)
  client:notify('workspace/didChangeWorkspaceFolders', {
    event = { added = { folder }, removed = {} },
  })
end

return M
