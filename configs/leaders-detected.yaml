# yaml-language-server: $schema=schema.json
# configs/studies/ repeats this with more seeds, on rewired networks, and on other networks of airports.
experiment: leaders
reproduces: leaders-detected
title: "Leaders: nine detection methods"
description: Table 2 and Figs. 4 and 5 of Fu, Zhang & Wu (2017), on four networks whose communities are not known.
networks: [usair97, ca-hepth, pgp, power]
methods:
  - bgll
  - rb
  - cpm
  - scluster
  - uvcluster
  - oslom
  - {name: svi, weak_memberships: true, label: SVI} # as its authors' program reads the model
  - infomap
  - copra
weighted: false
leaders:
  degree: all # the paper ignores direction
  null_model: mean-degree # ⟨k⟩, as the paper takes for large networks
figures:
  show: [fig-4, fig-5]
