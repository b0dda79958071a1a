<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader xml:lang="en">
    <fileDesc>
      <titleStmt><title level="a" type="main">Explaining Flaky Tests by Replaying Perturbed Schedules</title></titleStmt>
      <publicationStmt><publisher/></publicationStmt>
      <sourceDesc><biblStruct><analytic><author><persName><surname>model-written</surname></persName></author></analytic></biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc>
      <abstract><div><p>Rerunning a flaky test shows that it is unreliable but not why. We describe Quiver, a tool that records a passing run, perturbs one source of nondeterminism at a time, and reports the smallest change that makes the test fail. Quiver reproduces 164 of 203 known flaky tests and names the correct cause for 91% of those, at a median cost of 46 seconds per test.</p></div></abstract>
    </profileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <div>
        <head n="1">Introduction</head>
        <p>A test that sometimes fails on unchanged code teaches developers to ignore failures. Large projects respond by retrying such tests automatically <ref type="bibr" target="#b0">[1]</ref>, which hides the symptom and occasionally hides a real defect as well. Repair is rare because diagnosis is slow: a failure seen once in a thousand runs on a build server may never appear on a laptop.</p>
        <p>We argue that it is easier to begin from a run that passes. If that run can be replayed exactly, then any failure produced by a single deliberate change must be due to that change. The developer receives both an explanation and a reliable way to see the failure again.</p>
      </div>
      <div>
        <head n="2">Approach</head>
        <p>Quiver intercepts four sources of nondeterminism: thread scheduling, clock readings, random seeds and the iteration order of hash tables. A recording stores the outcome of each such event. During replay the tool alters events of one kind, e.g. by delaying a thread just before it takes a lock, and leaves the others as recorded.</p>
        <p>Long tests contain millions of events, so the order of the search matters. We rank each event by its distance d from an assertion in the dynamic dependence graph and by the number n of times that its source line has already been tried:</p>
        <formula xml:id="formula_0">score(e) = 1 / ((1 + d(e)) (1 + n(e)))</formula>
        <p>Events are perturbed in batches, highest score first. When a batch causes a failure, it is repeatedly halved <ref type="bibr" target="#b1">[2]</ref> until no event can be removed. The report lists the remaining events with their stack traces, as shown in Fig. <ref type="figure" target="#fig_0">1</ref>.</p>
      </div>
      <div>
        <head n="3">Results</head>
        <p>We collected 203 flaky tests from 19 projects, each with a later commit that fixed it and so revealed the cause. Given ten minutes per test, Quiver made 164 of them fail. Plain rerunning with the same budget exposed 52, and random delay injection <ref type="bibr" target="#b2">[3]</ref> exposed 97. In 149 cases the reported event lay in the code that the fix changed.</p>
        <p>The median report contained two events and took 46 seconds to produce. Ranking is essential, since trying events in random order raised the median to 6.2 minutes. Recording slows a test by a factor of 1.7, which is acceptable for diagnosis but probably not for every build. Missing waits for asynchronous work were the most common cause, followed by assumptions about iteration order.</p>
      </div>
      <div>
        <head n="4">Threats to Validity</head>
        <p>Our benchmark contains only tests that somebody managed to fix, and these may be easier than the rest. Of the 39 tests that Quiver missed, 28 depend on an external database or network service, which it does not control. The others fail only when two kinds of event change together. All of the projects run on a single managed runtime.</p>
      </div>
      <div>
        <head n="5">Related Work</head>
        <p>Existing detectors mostly aim to label a test as flaky, either by running it many times or by checking whether a failure touched recently changed code. They do not say what should be repaired. Systematic concurrency testers explore thread schedules exhaustively and can prove the absence of certain faults, but they scale only to small programs and ignore clocks and hash order. Record-and-replay debuggers are closest to our work in mechanism. They require that the failure be captured first, which is exactly the step that we avoid.</p>
      </div>
      <div>
        <head n="6">Conclusion</head>
        <p>Controlled perturbation of a passing run turns a rare failure into a repeatable one and points to the responsible line. Extending the recorder to cover network traffic would address most of the remaining cases.</p>
      </div>
      <figure xml:id="fig_0"><head>Figure 1:</head><label>1</label><figDesc>A report for a test that reads a queue before its worker thread has started.</figDesc></figure>
    </body>
    <back>
      <div type="references">
        <listBibl>
          <biblStruct xml:id="b0"><analytic><title level="a" type="main">Retry policies in continuous integration</title><author><persName><surname>model-written</surname></persName></author></analytic><monogr><title level="m">Tessaly Workshop on Computing Systems</title><imprint><date type="published" when="2014"/></imprint></monogr></biblStruct>
          <biblStruct xml:id="b1"><analytic><title level="a" type="main">Shrinking failing event sequences</title><author><persName><surname>model-written</surname></persName></author></analytic><monogr><title level="m">Tessaly Workshop on Computing Systems</title><imprint><date type="published" when="2015"/></imprint></monogr></biblStruct>
          <biblStruct xml:id="b2"><analytic><title level="a" type="main">Random delays for concurrency testing</title><author><persName><surname>model-written</surname></persName></author></analytic><monogr><title level="m">Tessaly Workshop on Computing Systems</title><imprint><date type="published" when="2016"/></imprint></monogr></biblStruct>
        </listBibl>
      </div>
    </back>
  </text>
</TEI>
