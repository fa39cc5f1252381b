"""Made by tools/learn_tagger.py from the GENIA, CRAFT and EWT corpora. Do not edit."""

RULES = """
ADJ -> ADP if word[0]=down|due|near|off|out|outside|up
ADJ -> ADV if word[0]=ago|alone|damn|earlier|even|fourfold|inside|kindly|later|longer|minus|more
ADJ -> ADV if word[0]=poorly|pretty|regardless|sometime|still|super|weakly|worldwide
ADJ -> GERUND if word[0]=conflicting|contaminating|damaging|decreasing|enabling|encompassing
ADJ -> GERUND if word[0]=existing|forbidding|increasing|lacking|laughing|underlying
ADJ -> NOUN if word[0]=academic|acid|adipose|agilent|alkaline|august|biomedical|branching|brian
ADJ -> NOUN if word[0]=collateral|dentate|dimer|eric|everyday|expert|fat|ferrous|firm|fluid|fortier
ADJ -> NOUN if word[0]=grand|half|institutional|islamic|kind|laden|light|liver|lobar|locomotor
ADJ -> NOUN if word[0]=lumbar|mariner|material|mean|medical|millar|mineral|national|neal|neo|nicobar
ADJ -> NOUN if word[0]=northern|objective|operant|operative|pacific|plastic|potty|primer|questar
ADJ -> NOUN if word[0]=royal|scientific|sensorimotor|shady|southern|stout|summary|supine|supreme
ADJ -> NOUN if word[0]=taconic|tevosian|thyroid|titanic|transonic|trichrome|trimer|unitary|western
ADJ -> PARTICIPLE if word[0]=abbreviated|accomplished|aggravated|attenuated|authorized|automated
ADJ -> PARTICIPLE if word[0]=branched|canned|clustered|conjugated|cultured|cured|damaged|defeated
ADJ -> PARTICIPLE if word[0]=depleted|destined|detected|diminished|documented|dried|elongated
ADJ -> PARTICIPLE if word[0]=embedded|employed|enlarged|equipped|improved|integrated|interbred
ADJ -> PARTICIPLE if word[0]=isolated|juxtaposed|licensed|loaded|mated|measured|owned|peaked
ADJ -> PARTICIPLE if word[0]=perceived|prohibited|protected|referenced|reinforced|revised|scented
ADJ -> PARTICIPLE if word[0]=sectioned|selected|sorted|spaced|spayed|standardized|thawed|worsened
ADJ -> VERB if word[0]=intercrossed|live|mediate|select|sound|wan
ADV -> ADJ if word[0]=wholesale
ADV -> NOUN if word[0]=bc|upstate
GERUND -> ADJ if word[0]=accomodating|fascinating|interesting|loving|overwhelming|striking
GERUND -> ADJ if word[0]=surprising|welcoming|willing
GERUND -> NOUN if word[0]=aging|bedding|billing|binding|bleeding|blotting|boarding|breathing|budding
GERUND -> NOUN if word[0]=building|casting|clothing|clustering|coping|coupling|craving|cycling
GERUND -> NOUN if word[0]=dating|dining|docking|dosing|drawing|editing|fasting|filing|finding
GERUND -> NOUN if word[0]=flooding|folding|funding|healing|heating|imprinting|killing|labeling
GERUND -> NOUN if word[0]=labelling|landing|learning|lighting|mapping|marketing|mating|meeting
GERUND -> NOUN if word[0]=meiring|melting|merchanting|metering|modeling|numbering|patterning|pricing
GERUND -> NOUN if word[0]=processing|profiling|rating|reading|recording|remodeling|restructuring
GERUND -> NOUN if word[0]=riding|rolling|scanning|scavenging|screening|sectioning|sequencing
GERUND -> NOUN if word[0]=shopping|shortening|shuffling|signaling|signalling|silencing|skewing
GERUND -> NOUN if word[0]=spelling|splicing|staining|swimming|switching|targeting|testing|tethering
GERUND -> NOUN if word[0]=thinning|timing|towing|tracing|trading|trafficking|training|triggering
GERUND -> NOUN if word[0]=typing|uncoupling|understanding|unwinding|voting|vrieling|warning|weaning
NOUN -> ADJ if word[0]=abdominal|aberrant|accessory|acrylic|adherent|adhesive|adult|afferent
NOUN -> ADJ if word[0]=affluent|afghan|african|american|ancient|anionic|annoying|annual|antiviral
NOUN -> ADJ if word[0]=arab|arsenic|arthritic|asian|asthmatic|atrxnull|bangladeshi|bankrupt|beloved
NOUN -> ADJ if word[0]=binary|blank|blind|bottom|bow|brazilian|brown|canadian|canine|capillary
NOUN -> ADJ if word[0]=caucasian|characteristic|chinese|civilian|climacteric|composite|concomitant
NOUN -> ADJ if word[0]=confluent|coronal|coronary|crystal|cuban|current|cyan|degenerate|demographic
NOUN -> ADJ if word[0]=depressive|dietary|differential|diploid|ds|dwarf|eager|efferent|egyptian
NOUN -> ADJ if word[0]=elderly|ellipsoid|endocrine|equivalent|european|executive|extra|facial|fake
NOUN -> ADJ if word[0]=fallujan|fatty|favorite|fellow|few|fifth|first|fourth|french|fundamentalist
NOUN -> ADJ if word[0]=german|germinal|giant|gray|green|grey|haploid|hepatic|high|homeless
NOUN -> ADJ if word[0]=horizontal|housekeeping|hypothetical|imaginary|immunosuppressant
NOUN -> ADJ if word[0]=immunosuppressive|impressionist|indian|initial|intermediary|iranian|iraqi
NOUN -> ADJ if word[0]=irish|israeli|italian|jamaican|japanese|key|latter|least|lebanese|mainstream
NOUN -> ADJ if word[0]=malaysian|male|mammalian|mandatory|maxillary|mendelian|mexican|middle|minimum
NOUN -> ADJ if word[0]=monoclonal|monthly|moslem|multiple|murine|nasal|norwegian|novel|null|ok|okay
NOUN -> ADJ if word[0]=orange|orderly|overall|oxidant|pakistani|palestinian|parallel|particulate
NOUN -> ADJ if word[0]=past|payable|perpendicular|pharyngeal|phenolic|philippine|pink|pituitary
NOUN -> ADJ if word[0]=placental|possible|postdoctoral|posterior|potential|preliminary|preventive
NOUN -> ADJ if word[0]=primate|principal|prior|prognostic|public|reciprocal|recombinant|red|relative
NOUN -> ADJ if word[0]=representative|resident|residual|resultant|retinal|reverse|rheumatic|rhu
NOUN -> ADJ if word[0]=routine|russian|schematic|second|shiite|simian|sinhalese|sixth|sole|spanish
NOUN -> ADJ if word[0]=spinal|spiral|standard|subdominant|sunni|supernumerary|surrogate|swedish
NOUN -> ADJ if word[0]=syrian|tandem|tarsal|terrorist|third|top|transient|trigeminal|ultraviolet
NOUN -> ADJ if word[0]=umbilical|unemployed|universal|upper|variable|vegan|vietnamese|weekly|white
NOUN -> ADJ if word[0]=worth|yearly|young
NOUN -> ADP if word[0]=becuse|re|thru
NOUN -> ADV if word[0]=btw|dhin|enough|fyi|haha|hello|hey|hi|hmmm|huh|lol|nope|nowhere|nt|oh|plus
NOUN -> ADV if word[0]=somewhere|wow|yea|yep|yes
NOUN -> GERUND if word[0]=accounting|annealing|detecting|encoding|ending|gon|hybridizing|peeing
NOUN -> GERUND if word[0]=purchasing|teething|vomiting
NOUN -> NUM if word[0]=bn|dozen|trillion|zero
NOUN -> PARTICIPLE if word[0]=chosen|rent
NOUN -> VERB if word[0]=account|accounts|ai|associate|associates|bite|bypass|bypasses|cares|cause
NOUN -> VERB if word[0]=causes|censor|claim|contrasts|cope|defeats|dial|display|displays|escape
NOUN -> VERB if word[0]=escapes|favors|fight|focuses|goes|going|hate|hates|hav|highlight|hope
NOUN -> VERB if word[0]=increases|influence|influences|lacks|lasts|laugh|lead|leads|limit|love|loves
NOUN -> VERB if word[0]=marks|mate|measure|mention|mimic|mimics|monitor|need|needs|note|notice
NOUN -> VERB if word[0]=offset|overlaps|permit|permits|pinpoint|print|progresses|report|reverses
NOUN -> VERB if word[0]=rule|rush|share|shares|sounds|spans|split|spread|stand|stands|substitute
NOUN -> VERB if word[0]=substitutes|supports|trigger|triggers|trust|use|uses|ve|vomit|warrant|wonder
PARTICIPLE -> ADJ if word[0]=advanced|biased|cleft|combined|complicated|concerted|crowded|dashed
PARTICIPLE -> ADJ if word[0]=delighted|depressed|detailed|distended|distilled|diverged|dotted
PARTICIPLE -> ADJ if word[0]=endangered|endowed|excited|feathered|hidden|impressed|infected|inflamed
PARTICIPLE -> ADJ if word[0]=interested|left|located|manned|marked|mixed|paired|pleased|preformed
PARTICIPLE -> ADJ if word[0]=pronounced|pulsed|qualified|related|relaxed|restricted|ringed|satisfied
PARTICIPLE -> ADJ if word[0]=scared|shocked|sophisticated|surprised|sustained|tired|undecalcified
PARTICIPLE -> ADJ if word[0]=untransplanted|worried|wounded
PARTICIPLE -> NOUN if word[0]=ahmed|fred|ground|jared|pendred|seed|shot|united|wound|zymed
VERB -> ADJ if word[0]=alternate|appropriate|calm|clear|close|compact|coordinate|correct|damp|direct
VERB -> ADJ if word[0]=dominate|empty|equal|free|lean|mature|mock|moderate|obligate|present|rid
VERB -> ADJ if word[0]=scant|separate|total|welcome
VERB -> ADP if word[0]=like
VERB -> ADV if word[0]=back|please
VERB -> NOUN if word[0]=abstract|abuse|addresses|advance|advances|adventure|aim|angle|angles|annex
VERB -> NOUN if word[0]=answer|answers|arrest|backcross|backcrosses|bait|bangs|bear|bears|bet|blast
VERB -> NOUN if word[0]=blasts|blockade|break|breakfast|breaks|bubble|bundle|bundles|burst|butterfly
VERB -> NOUN if word[0]=calls|charges|chase|checks|clot|clothes|clumps|cluster|clusters|coal
VERB -> NOUN if word[0]=collapse|compound|compounds|concert|construct|constructs|contract|contracts
VERB -> NOUN if word[0]=count|counts|cross|crosses|crowd|cruise|cruises|cure|curry|cuts|deal|deals
VERB -> NOUN if word[0]=debate|decline|delay|delays|delight|demand|demands|digests|discharge
VERB -> NOUN if word[0]=dispatch|dress|dresses|drill|drop|drug|drugs|eclipse|edit|encounter|excuse
VERB -> NOUN if word[0]=exhaust|experience|experiences|export|extract|extracts|falls|fan|fans|farm
VERB -> NOUN if word[0]=farms|fear|feathers|fence|file|files|filter|filters|finger|fingers|firms
VERB -> NOUN if word[0]=format|foster|founder|founders|freeze|fuel|fund|funds|gag|gain|gains
VERB -> NOUN if word[0]=graduate|graph|graphs|grass|grounds|harbor|harness|harry|infiltrates|ink
VERB -> NOUN if word[0]=institute|institutes|interconnect|interview|interviews|isolates|jar|journey
VERB -> NOUN if word[0]=judge|judges|kindle|knock|labels|lag|leach|lease|lick|list|lunch|map|means
VERB -> NOUN if word[0]=merge|message|messages|mix|moors|mop|mount|mounts|murder|murders|nail|nails
VERB -> NOUN if word[0]=name|names|nick|nicks|overcharges|pack|pair|pairs|paragraph|patent
VERB -> NOUN if word[0]=photograph|photographs|pierce|pioneer|pioneers|plan|plans|plant|plants
VERB -> NOUN if word[0]=plaster|pledge|poison|pop|port|ports|press|process|processes|project
VERB -> NOUN if word[0]=projects|pump|quote|raft|rafts|rail|rat|rats|reins|relapse|repair|repairs
VERB -> NOUN if word[0]=repeat|repeats|request|requests|rescue|rest|resume|retail|rise|rob|roll
VERB -> NOUN if word[0]=rolls|route|routes|sandwich|sandwiches|sauce|scan|scans|scatter|set|sets
VERB -> NOUN if word[0]=shame|shear|sheds|shift|ship|ships|shop|shops|spin|splice|start|storm
VERB -> NOUN if word[0]=stretch|stretches|strips|struggle|submarine|submarines|supplies|supply|surge
VERB -> NOUN if word[0]=survey|swap|swing|talks|tap|tax|taxes|taxi|test|tests|thread|tip|tips|tire
VERB -> NOUN if word[0]=tires|toe|toes|touch|traces|trail|train|transfer|transplants|travel|tree
VERB -> NOUN if word[0]=trees|turn|update|updates|vests|vet|vets|visa|visits|wake|washes|wax|weather
VERB -> NOUN if word[0]=welch|wire|wishes|wives|work|worries|zap|zoom
NOUN -> VERB if kind[0]=NV tag[-1]=TO
VERB -> NOUN if kind[0]=NV tag[-1]=DET
VERB -> NOUN if tag[-1]=ADJ
ADV -> ADJ if kind[0]=NAR tag[1]=NOUN
NOUN -> VERB if kind[0]=NV tag[-1]=AUX
NOUN -> VERB if kind[0]=NV tag[-2]=AUX tag[-1]=ADV
ADJ -> PARTICIPLE if kind[0]=hyphen_ed tag[1]=ADP
ADV -> ADJ if kind[0]=AR kind[-1]=closed tag[1]=NOUN
ADV -> ADJ if word[0]=more tag[1]=ADP
ADV -> ADJ if kind[0]=AVR tag[1]=NOUN
NOUN -> VERB if kind[0]=NV word[1]=the
ADJ -> NOUN if kind[0]=NAV word[1]=of
NOUN -> VERB if word[0]=results tag[-1]=NOUN
ADJ -> ADV if word[0]=less tag[1]=ADJ
ADJ -> ADV if tag[-1]=PRON tag[1]=PARTICIPLE
VERB -> NOUN if kind[0]=NV word[1]=of
ADV -> ADJ if word[0]=most tag[1]=ADP
NOUN -> GERUND if kind[0]=NV+ing tag[1]=DET
NOUN -> VERB if kind[0]=NV kind[-1]=N+s
VERB -> NOUN if word[-1]=the
NOUN -> VERB if kind[0]=NV tag[-1]=PRON tag[1]=ADP
ADJ -> ADV if tag[-1]=STOP tag[1]=COMMA
GERUND -> NOUN if word[1]=of
NOUN -> VERB if kind[0]=NV kind[-1]=R
ADJ -> PARTICIPLE if kind[0]=AV+ed word[1]=with
ADJ -> ADV if tag[-1]=AUX tag[1]=PARTICIPLE
ADJ -> NOUN if kind[0]=hyphen_ing tag[1]=ADP
ADJ -> VERB if kind[0]=NAV tag[1]=DET
ADJ -> ADV if word[0]=early tag[1]=ADP
NOUN -> VERB if kind[0]=NV+s tag[-1]=NOUN tag[1]=DET
NOUN -> VERB if kind[0]=V tag[-1]=ADJ
ADJ -> NOUN if word[0]=potential tag[-1]=ADJ
NOUN -> VERB if kind[0]=NV+s kind[-1]=R
NOUN -> GERUND if kind[0]=NAV+ing tag[1]=DET
NOUN -> VERB if kind[0]=V+s tag[-1]=ADJ
ADJ -> ADV if word[0]=downstream tag[1]=ADP
VERB -> NOUN if word[0]=date tag[-1]=TO
ADJ -> NOUN if word[1]=york
ADJ -> PARTICIPLE if kind[0]=AV+ed word[1]=by
NOUN -> VERB if kind[0]=NAV tag[-1]=AUX
VERB -> NOUN if kind[0]=NV+s tag[1]=AUX
VERB -> NOUN if word[-1]=of
ADJ -> ADV if kind[0]=AR tag[1]=VERB
ADJ -> ADV if kind[0]=measure tag[1]=ADP
NOUN -> VERB if kind[0]=NV+s word[-1]=which
PARTICIPLE -> ADJ if word[0]=altered tag[1]=NOUN
GERUND -> NOUN if tag[1]=AUX
ADJ -> NOUN if word[0]=high-fat tag[1]=NOUN
VERB -> NOUN if word[-1]=for
NOUN -> VERB if kind[0]=NV tag[1]=DET tag[2]=ADJ
VERB -> NOUN if word[-1]=in
ADV -> ADJ if word[0]=most tag[-1]=ADP
ADJ -> ADV if word[0]=long tag[1]=ADP
ADJ -> PARTICIPLE if kind[0]=NAVR+ed tag[-1]=PRON
VERB -> NOUN if kind[0]=NV word[-1]=is
PARTICIPLE -> ADJ if word[0]=-induced tag[-1]=PUNCT
VERB -> NOUN if word[0]=report tag[-1]=NOUN
ADJ -> ADV if word[0]=better tag[1]=VERB
ADJ -> ADV if word[0]=right tag[1]=ADV
ADJ -> NOUN if word[0]=tet-off tag[1]=NOUN
VERB -> NOUN if kind[0]=NAV tag[-1]=DET
ADV -> NOUN if word[0]=back tag[-1]=DET
PARTICIPLE -> ADJ if word[0]=known tag[-1]=ADP
ADV -> ADP if word[0]=once tag[-1]=STOP
"""
