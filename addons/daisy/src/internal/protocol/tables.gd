extends RefCounted
## Builds the tables of a frame, with the columns that the server has declared.
##
## A table is a dictionary of packed arrays. Those are shared and not copied, so a loop over many
## rows can keep each column in a typed local variable and append to that.

const Layouts := preload("layouts.gd")


## A new table without rows.
static func blank(table: String) -> Dictionary:
	return Layouts.FRAME[table].duplicate(true)


## The frame's table of that name. It is added if the frame lacks it.
static func open(frame: Dictionary, table: String) -> Dictionary:
	if not frame.has(table):
		frame[table] = blank(table)
	return frame[table]


## Adds a row that has a value for each column. It is for tables with few rows.
static func add_row(frame: Dictionary, table: String, row: Dictionary) -> void:
	var columns := open(frame, table)
	for column: String in row:
		var value: Variant = row[column]
		columns[column].append(int(value) if value is bool else value)


## Whether the frame begins a round of sensing, as one does ten times a second.
static func begins_round(frame: Dictionary) -> bool:
	return frame.has("rounds") and 0 in frame.rounds.page
