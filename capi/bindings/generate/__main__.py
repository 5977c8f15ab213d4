from . import outputs

for path, text in outputs().items():
    path.write_text(text)
