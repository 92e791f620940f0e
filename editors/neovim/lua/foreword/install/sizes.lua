-- Written by editors/write_settings.py. Do not edit.
return { server = 25, context = 45, neuralModel = 270, languages = 60 }
