# GOAP: a woodcutter who wants a fire, and works out how to get one.
exports:
  shed: {type: node, doc: Where the axe hangs.}
  tree: {type: node}
  thicket: {type: node, doc: Where twigs can be gathered.}
  hearth: {type: node}

behaviour:
  goap:
    goals:
      - {name: Warmth, wants: {has_fire: true}}
    steps:
      - name: Fetch axe
        do: {interact: $shed}
        at: $shed
        gives: {has_axe: true}
      - name: Chop
        do: {interact: {target: $tree, duration: 1}}
        at: $tree
        needs: {has_axe: true}
        gives: {has_wood: true}
      - name: Gather
        do: {interact: {target: $thicket, duration: 3}}
        at: $thicket
        cost: 6
        gives: {has_wood: true}
      - name: Light
        do: {interact: {target: $hearth, action: light}}
        at: $hearth
        needs: {has_wood: true}
        gives: {has_fire: true, has_wood: false}
