(Coastwire) -- Kitchen appliance maker Veltrane Inc. is recalling 480,000 electric kettles because their handles can come off when full.

The company has received 117 reports of broken handles, including 19 in which people were scalded. One customer needed a skin graft.

The recall covers the glass-sided Morning Line model, sold in the U.S. and Canada between February and September for about $45. Affected units have a serial number beginning with K7 on the base.

Engineers traced the fault to a change of adhesive at one factory. The new glue passed tests at room temperature but softens after several hundred boils, a spokesman said.

Consumer advocates questioned why the warning took so long. Complaints began appearing on the company's own website in May, and some were answered with discount coupons.

"A coupon is not a safety notice," said the head of the Household Goods Watch, a nonprofit group.

Veltrane said the early reports had seemed to be isolated cases of shipping damage. It has since returned to fastening the handles with screws.

Owners should stop using the kettles immediately. They can get a full refund without a receipt by cutting the power cord and sending in a photograph.

The recall is expected to cost $26 million, roughly a quarter of last year's profit. Shares in the company closed down 8.5 percent on Friday.

@highlight

Veltrane recalls 480,000 kettles over handles that can detach

@highlight

Nineteen people have been scalded

@highlight

Company blames a glue that weakens with repeated boiling

@highlight

Owners can claim a refund with no receipt
