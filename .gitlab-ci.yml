# Each make target installs the Debian packages that it needs.
default:
  image: debian:12
  interruptible: true
  before_script:
    - apt-get update -qq
    - apt-get install -qq --no-install-recommends ca-certificates git make

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_TAG

# The stages that run real apps need micromamba on the runner's PATH.
ci:
  script:
    - .ci/run

# A merge request may not weaken a script.
guard:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - make setup install
    - aite guard "$CI_MERGE_REQUEST_DIFF_BASE_SHA"

packages:
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - make dist deb
  artifacts:
    paths:
      - build/*.tar.gz
      - build/*.deb
