extends RefCounted
## Fills a frame's table a row at a time, where there are too few rows for speed to matter.


## The types of the first row's values become those of the columns.
static func add_row(frame: Dictionary, table: String, row: Dictionary) -> void:
	var columns: Dictionary = frame.get_or_add(table, {})
	for column: String in row:
		var value: Variant = row[column]
		if not columns.has(column):
			columns[column] = _column_for(value)
		columns[column].append(int(value) if value is bool else value)


static func _column_for(value: Variant) -> Variant:
	match typeof(value):
		TYPE_INT:
			return PackedInt64Array()
		TYPE_FLOAT:
			return PackedFloat64Array()
		TYPE_VECTOR3:
			return PackedVector3Array()
	return PackedByteArray()
