<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="notes" tests="1" failures="1" errors="0" skipped="0" time="2.736">
    <testcase classname="save.aite" name="save a note" file="save.aite" time="2.610">
      <failure type="mismatch" message="wanted Saved 1 note, found Saved 0 notes">step 2: it is saved
  wanted Saved 1 note, found Saved 0 notes
  save.aite:10: verify css:&#34;#said&#34; equals:&#34;Saved 1 note&#34; (mismatch)
passed 1 of its last 2 runs
suggestion: app
  A checked value has changed since the test passed, after the same steps.
picture: results/20261227-130124-677gbnq/shots/hyn9813s-0-failure.outlined.png
repeat: aite run --base-url http://127.0.0.1:8471/ --var &#39;words=Buy milk&#39; --name &#39;save a note&#39; save.aite
</failure>
      <system-out>[[ATTACHMENT|results/20261227-130124-677gbnq/shots/hyn9813s-0-failure.outlined.png]]
</system-out>
    </testcase>
  </testsuite>
</testsuites>
