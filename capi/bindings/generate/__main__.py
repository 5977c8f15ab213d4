from . import HEADER, outputs

for path, text in outputs(HEADER.read_text()).items():
    path.write_text(text)
