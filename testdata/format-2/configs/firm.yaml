# The keys that the second release added.
experiment: [leaders, flows]
name: firm
networks:
  - name: club
    source: ../club-edges.csv
    separator: ","
    header: true
    encoding: utf-8
    attributes: [../club-nodes.csv]
    communities: [Faction]
  - {name: advice, source: ../advice.csv, directed: true, comments: yes}
  - {name: firm, source: ../firm-meetings.csv, time_column: when, windows: 2, min_weight: 1}
methods: [leiden, {name: oslom, runs: 2}]
leaders: {degree: in, min_size: 5}
flows: {runs: 16, shares: [0.5, 0.9], eigenvalues: 10, rewire: 2}
figures: {formats: [svg], font_size: 8, methods: [leiden]}
