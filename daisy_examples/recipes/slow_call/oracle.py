import time

ANSWERS = ["Without a doubt.", "Not this year.", "Only if you hurry."]


def answer(question: str) -> str:
    time.sleep(2)  # The slow work goes here: a language model, a web service or a search.
    return ANSWERS[len(question) % len(ANSWERS)]
