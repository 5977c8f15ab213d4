extends RefCounted
## The bytes of a saved game: "MSTGODOT", a version of 32 bits, the SHA-256 of the rest, and a Dictionary as
## var_to_bytes() writes it.

const MARK := "MSTGODOT"
const VERSION := 1
const VERSION_AT := 8
const DIGEST_AT := 12
const CONTENTS_AT := 44


static func encode(contents: Dictionary) -> PackedByteArray:
	var body := var_to_bytes(contents)
	var bytes := MARK.to_ascii_buffer()
	bytes.resize(DIGEST_AT)
	bytes.encode_u32(VERSION_AT, VERSION)
	return bytes + _digest(body) + body


## Gives the Dictionary, or else the reason as a String.
static func decode(bytes: PackedByteArray) -> Variant:
	if bytes.slice(0, VERSION_AT) != MARK.to_ascii_buffer():
		return "it is not a saved game of Mindstack's Godot addon"
	if bytes.size() > CONTENTS_AT and bytes.decode_u32(VERSION_AT) != VERSION:
		return "it has version %d, and this release reads version %d" % [bytes.decode_u32(VERSION_AT), VERSION]
	if bytes.size() <= CONTENTS_AT or bytes.slice(DIGEST_AT, CONTENTS_AT) != _digest(bytes.slice(CONTENTS_AT)):
		return "it is damaged or cut short"
	var contents: Variant = bytes_to_var(bytes.slice(CONTENTS_AT))
	return contents if contents is Dictionary else "it is damaged"


## Writes beside the old file and then renames, so that a write that fails leaves the old one whole.
static func write(path: String, bytes: PackedByteArray) -> Error:
	var draft := path + ".part"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	var is_whole := FileAccess.get_file_as_bytes(draft) == bytes
	var result := DirAccess.rename_absolute(draft, path) if is_whole else ERR_FILE_CANT_WRITE
	if result != OK:
		DirAccess.remove_absolute(draft)
	return result


static func _digest(body: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	context.update(body)
	return context.finish()
