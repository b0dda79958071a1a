(Coastwire) -- Harnwick Rovers won the Provincial Cup for the first time on Saturday, beating holders Castle Brede 3-2 with a header from their goalkeeper in the last minute of extra time.

The part-time club, whose squad includes two plumbers and a geography teacher, had trailed 2-0 at the interval.

Castle Brede looked comfortable until their captain was sent off in the 58th minute for pulling back a winger. Rovers scored from the resulting free kick and equalized with a deflected shot six minutes from the end.

With penalties looming, the 37-year-old goalkeeper ran forward for a corner against the instructions of his bench. He met it unmarked at the far post.

"I was screaming at him to get back," the Rovers coach said. "I am delighted that nobody listens to me."

It was the first goal of his career, and it came in his final match. He said in March that he would retire to run the family bakery.

Victory is worth about $400,000 to a club that nearly folded two years ago, when floods wrecked its main stand. Supporters rebuilt it themselves on weekends.

Castle Brede, ranked No. 1 all season, have now lost three of their last four games. Their manager refused to discuss his future.

An open-top bus parade is planned for Monday evening, once the players have finished work.

@highlight

Harnwick Rovers beat Castle Brede 3-2 to win their first Provincial Cup

@highlight

Goalkeeper heads the winner in his last match before retiring

@highlight

Part-time side came back from two goals down

@highlight

Club almost closed after floods two years ago
