# yaml-language-server: $schema=schema.json
# A config to copy. `coterie init FILE` writes one for your own network, and
# docs/config.md lists every key. Its results go to results/example/.
experiment: [leaders, flows]
title: An example, on books about US politics

networks:
  # A built-in data set. For a file of your own, replace `dataset` with
  #   source: ../edges.csv       (relative to this file; or a URL with its sha256)
  #   communities: department    (a node attribute, or a file of node,community)
  - dataset: polbooks
    cohesiveness: [group] # the attributes that whiskers may share

methods:
  - leiden
  - infomap
  - name: rb
    resolution: [1, 2] # a list is swept

seeds: 1..3 # the first is drawn, and the others give the spread

leaders:
  null_model: exact # or simulation, mean-degree, fixed-edges
  min_size: 5 # smaller communities stay out of the figures
