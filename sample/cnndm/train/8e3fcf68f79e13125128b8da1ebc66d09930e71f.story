(Coastwire) -- Tram drivers in Belcaster will return to work Wednesday after a nine-day strike that brought the city's morning traffic to a standstill.

Union members voted 612 to 208 to accept a deal reached in overnight talks. It raises pay by 4.2 percent this year and 3 percent next year.

Money was never the main issue, however. Drivers walked out over scheduling software, introduced in the fall, that cut the pause at the end of each route to as little as two minutes.

"The computer does not need a bathroom," the union's branch secretary said. "Our members do."

Under the agreement, drivers are guaranteed an eight-minute break on every round trip, and a joint committee can overrule the software's rosters. The transit authority will hire 45 more staff to cover the gaps.

The authority's chairman called the settlement fair but expensive. He would not rule out a fare increase in July.

About 190,000 people use the network on a typical weekday. Downtown retailers estimate that their sales fell by a fifth during the stoppage, while the city's bicycle rental program set a record on six consecutive days.

Full service will not resume until the weekend because overhead lines must be inspected first. Holders of monthly passes will have them extended by ten days, and all rides on Saturday will be free.

@highlight

Belcaster tram drivers vote to end nine-day strike

@highlight

Dispute centered on software that shortened their breaks

@highlight

Deal includes a pay raise and guaranteed rest on each trip

@highlight

Fares could rise in July
