Dunmarrow (Coastwire) -- The mayor of Dunmarrow resigned Thursday, hours after auditors reported that $2.3 million set aside for road repairs had been spent on a failed music festival.

In a four-line letter to the city clerk, she said she had "become a distraction" but denied breaking any law.

The festival was meant to draw 50,000 visitors to a disused airfield last July. Fewer than 6,000 came. When the promoter ran short of cash a week before opening, the city paid the performers directly.

Auditors found that the money was moved in 24 separate transfers, each just below the amount that requires a council vote. Their report calls the pattern "difficult to explain as coincidence."

Meanwhile, resurfacing on Cooper St. and a dozen other roads was postponed. Residents were told that asphalt was in short supply.

"I have replaced two tires since Easter," said the owner of a flower shop. "I didn't even get a ticket to the show."

The county prosecutor's office confirmed that it has opened an inquiry and has asked for the finance department's e-mails. No one has been charged.

Supporters credit the mayor, who was in her second term, with reopening the public library and bringing a bottling plant to the city. About 40 of them gathered outside her office as she left.

Her deputy will run the city until a special election on Nov. 12.

@highlight

NEW: County prosecutor opens an inquiry

@highlight

Dunmarrow mayor quits after audit says road money went to a festival

@highlight

Transfers were kept below the level needing a council vote

@highlight

Special election is set for November 12
