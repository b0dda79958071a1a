Port Averil (Coastwire) -- A car ferry carrying 212 passengers ran aground in thick fog Tuesday, closing the only deep channel into Port Averil for most of the day.

The vessel struck a sandbank at about 6:40 a.m., less than a mile from its berth. Nobody was seriously hurt, although two crew members were treated for bruises.

Lifeboats and a sightseeing launch took the passengers ashore in groups of 30. Many had been at breakfast when the ship stopped.

"There was a long scraping noise, and then every cup in the room slid off the tables," said a truck driver who makes the crossing twice a week.

The harbour master said a buoy marking the edge of the channel had dragged its anchor during a weekend storm and was found 90 meters out of position. He declined to say when it was last inspected.

Three tugs pulled the ferry free on the evening tide. Divers found dents along the hull but no leaks.

The grounding is the second in the estuary in four years. Pilots have long complained that the channel is silting up, and a dredging contract has been stalled since spring by a dispute over cost.

Marine investigators have taken the ship's data recorder and expect to publish a first report within a month. Sailings are canceled until Friday, the operator said, and ticket holders will be refunded.

@highlight

Ferry with 212 passengers runs aground in fog near Port Averil

@highlight

A channel buoy had been moved by a storm, harbour master says

@highlight

Tugs free the ship on the evening tide

@highlight

Sailings are canceled until Friday
