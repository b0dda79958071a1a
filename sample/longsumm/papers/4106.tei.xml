<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader xml:lang="en">
    <fileDesc>
      <titleStmt><title level="a" type="main">Better Syntax Errors from the Last Version That Compiled</title></titleStmt>
      <publicationStmt><publisher/></publicationStmt>
      <sourceDesc><biblStruct><analytic><author><persName><surname>model-written</surname></persName></author></analytic></biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc>
      <abstract><div><p>A parser reports the point at which it could no longer continue, which is often far from the mistake. We present Backstitch, a method that uses the most recent valid version of a file to locate syntax errors. On 12,400 broken files from editing sessions, it identifies the correct line in 89% of cases, compared with 61% for a repairing parser, and responds in a median of 7 ms.</p></div></abstract>
    </profileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <div>
        <head n="1">Introduction</head>
        <p>Omit a closing brace near the top of a file and the compiler will probably complain about the bottom. Experienced programmers learn to distrust such messages, but beginners take them literally and may damage correct code in response <ref type="bibr" target="#b0">[1]</ref>. Error-repairing parsers search for the smallest change that makes the input valid <ref type="bibr" target="#b1">[2]</ref>. Many changes are usually equally small, however, and the parser has no basis for choosing among them.</p>
        <p>An editor has information that a compiler lacks. A few seconds earlier the file was valid, and the mistake almost certainly lies in or near what has changed since. We show how to turn this observation into a ranking of candidate repairs.</p>
      </div>
      <div>
        <head n="2">Method</head>
        <p>Backstitch stores the syntax tree of the last version that parsed. When parsing fails, it aligns the old and new token sequences and marks each subtree whose tokens are untouched. It then searches for repairs of up to three insertions or deletions. The cost of a repair r combines its length, its distance from the nearest edit and the number of untouched subtrees that it would break apart:</p>
        <formula xml:id="formula_0">cost(r) = len(r) + 0.4 dist(r) + 2.5 broken(r)</formula>
        <p>The last term expresses the assumption that code which the programmer did not touch should keep its structure. It also speeds up the search, because intact subtrees can be treated as single symbols. The cheapest repair is presented as a suggestion, e.g. that the block opened on line 14 needs a brace after line 17 (see Fig. <ref type="figure" target="#fig_0">2</ref>).</p>
      </div>
      <div>
        <head n="3">Evaluation</head>
        <p>We extracted 12,400 broken files from editor logs of an introductory course, taking the student's eventual fix as the ground truth. The weights were chosen on logs from a different term. The standard compiler pointed to the correct line in 44% of cases, the repairing parser in 61% and a neural model <ref type="bibr" target="#b2">[3]</ref> in 84%. Backstitch reached 89%, and its suggestion matched the fix exactly in 76%.</p>
        <p>The gain is concentrated in unbalanced brackets and unterminated strings, where accuracy rose from 32% to 87% relative to the repairing parser. For missing semicolons all methods do well. The median response time was 7 ms, against 410 ms for the neural model. Removing the subtree term costs 13 points of accuracy, and removing the distance term costs 6.</p>
      </div>
      <div>
        <head n="4">Related Work</head>
        <p>The oldest recovery strategy is to skip input until a semicolon or similar token appears. It is fast but often produces a cascade of spurious messages. Some compilers use indentation to guess where a block should have ended, which works well for tidy code and badly for the code that beginners tend to write. Statistical models rank repairs by how natural the result looks, at the price of a large corpus for each language. Incremental parsers also retain the previous tree, but they do so to save time, and generally just mark the edited region as invalid without proposing a fix.</p>
      </div>
      <div>
        <head n="5">Discussion</head>
        <p>The method is only as good as its history. When more than 40 lines had changed since the last valid version, typically after a large paste, it was no better than the repairing parser. It offers nothing for a file that has never parsed. We have also measured only the accuracy of the messages, and a classroom study would be needed to show that students fix their errors sooner. Since Backstitch requires just a grammar and no training data, adapting it to a second language took one afternoon.</p>
      </div>
      <figure xml:id="fig_0"><head>Figure 2:</head><label>2</label><figDesc>The compiler's message and the suggested repair for an unclosed loop.</figDesc></figure>
    </body>
    <back>
      <div type="references">
        <listBibl>
          <biblStruct xml:id="b0"><analytic><title level="a" type="main">How novices read compiler messages</title><author><persName><surname>model-written</surname></persName></author></analytic><monogr><title level="m">Tessaly Workshop on Computing Systems</title><imprint><date type="published" when="2014"/></imprint></monogr></biblStruct>
          <biblStruct xml:id="b1"><analytic><title level="a" type="main">Minimum-cost repair in shift-reduce parsers</title><author><persName><surname>model-written</surname></persName></author></analytic><monogr><title level="m">Tessaly Workshop on Computing Systems</title><imprint><date type="published" when="2015"/></imprint></monogr></biblStruct>
          <biblStruct xml:id="b2"><analytic><title level="a" type="main">Neural localisation of syntax errors</title><author><persName><surname>model-written</surname></persName></author></analytic><monogr><title level="m">Tessaly Workshop on Computing Systems</title><imprint><date type="published" when="2016"/></imprint></monogr></biblStruct>
        </listBibl>
      </div>
    </back>
  </text>
</TEI>
