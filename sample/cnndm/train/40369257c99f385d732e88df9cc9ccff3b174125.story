Ostrel (Coastwire) -- A painting stolen from the Ostrel Municipal Gallery 22 years ago has been recovered from the wall of a dentist's waiting room, police said Monday.

"Laundry Day at the Weir," an unsigned 17th-century canvas valued at $3.1 million, vanished while the gallery's roof was being repaired. Thieves climbed the scaffolding and left the frame behind.

It was spotted last month by a retired museum guard who had come in with a broken crown. He recognized a small patch in the sky where a restorer had used the wrong blue.

"I stood next to that mistake for fourteen years," he told a local radio station.

The dentist is not a suspect. She bought the picture at a house clearance for $60, believing it to be a copy, and handed it over as soon as detectives called.

Police are now examining the papers of the house's late owner, a scrap dealer who once supplied the roofing firm. The time limit for prosecuting the theft itself has expired.

Ownership may take longer to settle. An insurer paid the gallery's claim in full and legally holds title, though it has offered to return the work for the amount it paid out.

Conservators say the canvas is in good condition apart from some fading. The gallery has launched a public appeal and hopes to have it on display by summer.

@highlight

Painting stolen 22 years ago is found in a dentist's waiting room

@highlight

A former guard recognized an old restoration error

@highlight

Dentist paid $60 for the $3.1 million work and is not a suspect

@highlight

Gallery is raising money to buy it back from its insurer
