# Runs the suite in shards and merges them into one report. In .gitlab-ci.yml:
#
#   include: aite.gitlab-ci.yml
#
# Set AITE_BASE_URL, and each {{secret:NAME}}, among the project's CI/CD variables.

.aite:
  stage: test
  image: debian:12
  before_script:
    - apt-get update -qq
    - apt-get install -qq --no-install-recommends ca-certificates git make
    - git clone --depth 1 "${AITE_REPOSITORY:?set it to the git URL of aite}" /tmp/aite
    - make -C /tmp/aite setup install

# aite reads CI_NODE_INDEX and CI_NODE_TOTAL, so `parallel` is the only number to change.
aite-shard:
  extends: .aite
  parallel: 4
  script:
    - aite run --freeze --results shards scripts
  artifacts:
    when: always
    expire_in: 1 day
    paths:
      - shards/

# It runs whatever became of the shards, and fails if a test failed or a shard is missing.
aite-report:
  extends: .aite
  needs:
    - aite-shard
  when: always
  script:
    - aite report --results results shards
  artifacts:
    when: always
    paths:
      - results/
    reports:
      junit: results/*/junit.xml
