behaviour:
  machine:
    - name: Fight
      do:
        steps:
          - sees: {relation: hostile, trait: armed}
          - cast_spell: {cost: 10}
      transitions:
        - {to: Boast, on: spell_landed}
    - name: Boast
      do: {say: Take that!}
      transitions:
        - {to: Fight, on: done, when: has_mana}
        - {to: Meditate, on: done}
    - name: Meditate
      do:
        steps:
          - remember: {key: is_meditating, value: true}
          - selector:
              - compare: {value: {board: mana}, above: 29}
              - idle
          - erase: is_meditating
      transitions:
        - {to: Fight, on: done}
