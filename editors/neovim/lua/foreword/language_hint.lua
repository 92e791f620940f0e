-- Names the command that adds a language, once ever for each.
local notify = require('foreword.notify')

local folder = vim.fs.joinpath(vim.fn.stdpath('state'), 'foreword', 'hinted-languages')

---@param language { code: string, name: string }
return function(_, language)
  local marker = vim.fs.joinpath(folder, language.code)
  if vim.uv.fs_stat(marker) then
    return
  end
  -- A folder that cannot be written only means another hint next time.
  pcall(vim.fn.mkdir, folder, 'p')
  pcall(vim.fn.writefile, {}, marker)
  local hint = ('Foreword: add %s with :Foreword language %s'):format(language.name, language.code)
  -- A message wider than this brings a "Press ENTER" prompt.
  notify(#hint <= vim.v.echospace and hint or hint:match(':Foreword.*'), vim.log.levels.INFO)
end
