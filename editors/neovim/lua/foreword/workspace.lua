-- Chooses the folders whose prose the server learns from.
local M = {}

local markers = { '.git', '.obsidian', '.foreword-words.txt' }

--- The nearest project folder, unless it holds the whole home folder, as a dotfiles repository does.
---@return string?
function M.root(buf)
  local root = vim.fs.root(buf, function(name)
    return vim.list_contains(markers, name)
  end)
  if root and not vim.fs.relpath(root, vim.uv.os_homedir() or root) then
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
