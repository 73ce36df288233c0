extends RefCounted
## The NPCs in the tree, by row, and what the server has yet to hear about them.

const Record := preload("record.gd")

## Game seconds since the start.
var now := 0.0
## Null where a row is free.
var records: Array[Record] = []

# Sets of rows, emptied by each frame. A frame carries the latest state and not the history, so
# nothing piles up while the server is late.
var gone: Dictionary[int, bool] = {}
var retuned: Dictionary[int, bool] = {}
var hurt: Dictionary[int, bool] = {}
var reordered: Dictionary[int, bool] = {}

var _free: PackedInt64Array = []


func add(record: Record) -> void:
	if _free.is_empty():
		record.row = records.size()
		records.append(record)
	else:
		record.row = _free[-1]
		_free.resize(_free.size() - 1)
		records[record.row] = record
	record.reordered = reordered
	_introduce(record)


func remove(record: Record) -> void:
	records[record.row] = null
	_free.append(record.row)
	gone[record.row] = true
	retuned.erase(record.row)
	hurt.erase(record.row)
	reordered.erase(record.row)
	record.row = -1


func at(row: int) -> Record:
	return records[row] if row >= 0 and row < records.size() else null


func note_settings(record: Record) -> void:
	if record.row >= 0:
		retuned[record.row] = true


## For a new server: everything is news.
func start_over() -> void:
	gone.clear()
	for record in records:
		if record:
			_introduce(record)


func _introduce(record: Record) -> void:
	note_settings(record)
	if record.order:
		record.note_order()
