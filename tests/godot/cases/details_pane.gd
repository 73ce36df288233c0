extends "../case.gd"

const Details := preload("res://addons/daisy/editor/debugger/details.gd")


func fold(text, key, details, is_open = false):
	return {"text": text, "key": key, "details": details, "is_open": is_open}


## A view of a guard, with a decision for each of those times.
func portrait(now, times):
	var lost = fold("What lost (%d)" % now, "What lost", ["[b]Chase[/b]: not sees_hostile"])
	var decisions = times.map(
		func(time): return fold("%d s ago" % (now - time), str(time), ["not Flee"])
	)
	var sections = [["Order", [fold("Waits.", "order", [lost], true)]], ["Decisions", decisions]]
	return {"name": "Guard", "summary": "idle", "sections": sections}


func unfolded(pane):
	var texts = []
	var item = pane.get_root().get_first_child()
	while item:
		texts.append(item.get_text(0))
		item = item.get_next_visible()
	return texts.slice(1)


func test_what_lost_is_folded_and_each_fold_stays_as_the_user_left_it():
	var pane = Details.new()
	add_child(pane)
	pane.show_npc(portrait(5, [4]))
	expect_equal(unfolded(pane), ["Order", "Waits.", "What lost (5)", "Decisions", "1 s ago"])
	expect("\n      [b]Chase[/b]: not sees_hostile\n" in pane.get_text())

	pane.get_root().get_child(2).get_child(0).collapsed = false
	pane.show_npc(portrait(9, [7, 4]))
	expect_equal(unfolded(pane).slice(3), ["Decisions", "2 s ago", "5 s ago", "not Flee"])

	pane.get_root().get_child(1).get_child(0).get_child(0).collapsed = false
	pane.get_root().get_child(2).collapsed = true
	pane.show_npc({})
	expect_equal(pane.get_text(), Details.NO_NPC + "\n")
	pane.show_npc(portrait(10, [7, 4]))
	expect_equal(unfolded(pane).slice(3), ["[b]Chase[/b]: not sees_hostile", "Decisions"])
