"""What the packages do not say, or say wrongly. Every list is by kind of word, and model-labelled."""

DIVINE_NAMES = ("H3068", "H3069", "H3050")

# Common nouns that translations often render with the word that they use for a name.
LORDS = {"H136": "Adonai", "H113": "adon", "H4756": "mare", "G2962": "kyrios", "G1203": "despotes"}
GODS = {"H430": "Elohim", "H410": "El", "H433": "Eloah", "H426": "Elah", "G2316": "theos"}
EPITHETS = {
    "H5945": "Elyon",
    "H5943": "Illai",
    "H5946": "Elyon",
    "G5310": "hypsistos",
    "H7706": "Shaddai",
    "H6635": "tsevaot",
    "G4519": "Sabaoth",
    "G3841": "pantokrator",
    "H4899": "mashiach",
    "G239": "Hallelujah",
}
# And those that can stand for a place: "the hill", "the orchard", "the River".
PLACE_WORDS = {"H1389": "gibeah", "H3759": "karmel", "H5104": "nahar"}
TITLES = LORDS | GODS | EPITHETS | PLACE_WORDS

# Tagged or capitalised as names, though they are common words.
COMMON_WORDS = {
    "H6251",
    "H434",
    "H5675",
    "H3118",
    "H6268",
    "H5196",
    "G1",
    "G5",
    "G910",
    "G4450",
    "G5502",
    "G5598",
}

# Tagged as common nouns, though they are names wherever the King James Version takes them so.
SOMETIMES_NAMES = {"H120": "Adam", "H7854": "Satan"}

# Names that good translations often render by their meaning, with what they are called otherwise.
BY_MEANING = {
    "H11": "Abaddon",
    "H24": "Abib",
    "H59": "Abel",
    "H438": "Allon",
    "H839": "Ashurite",
    "H842": "Asherah",
    "H930": "Behemoth",
    "H1100": "Belial",
    "H1338": "Bithron",
    "H1966": "Helel",
    "H2657": "Hephzi-bah",
    "H2975": "Nile",
    "H3071": "Yahweh-nissi",
    "H3377": "Jareb",
    "H3452": "Jeshimon",
    "H3484": "Jeshurun",
    "H3594": "Kiyyun",
    "H3598": "Pleiades",
    "H3685": "Orion",
    "H3818": "Lo-ammi",
    "H3819": "Lo-ruhamah",
    "H3882": "Leviathan",
    "H4122": "Maher-shalal-hash-baz",
    "H4216": "Mazzaroth",
    "H4407": "Millo",
    "H5045": "Negev",
    "H5103": "Euphrates",
    "H5155": "Nehiloth",
    "H5303": "Nephilim",
    "H5411": "Nethinim",
    "H5489": "Suph",
    "H5722": "Adino",
    "H5799": "Azazel",
    "H5906": "Arcturus",
    "H6112": "Eznite",
    "H6160": "Arabah",
    "H7248": "Rab-mag",
    "H7249": "Rab-saris",
    "H7262": "Rabshakeh",
    "H7293": "Rahab",
    "H7585": "Sheol",
    "H7692": "Shiggaion",
    "H7886": "Shiloh",
    "H8219": "Shephelah",
    "H8661": "Tartan",
    "G86": "Hades",
    "G698": "Areopagite",
    "G920": "Bar-jona",
    "G955": "Belial",
    "G1067": "Gehenna",
    "G1153": "Damascene",
    "G1359": "Dioscuri",
    "G2207": "Zealot",
    "G2581": "Canaanite",
    "G3020": "Levitical",
    "G3032": "Libertine",
    "G3126": "Mammon",
    "G4575": "Augustus",
    "G4949": "Syrophenician",
}

# Where the King James Version's commonest spelling is not what the name is called today.
USUAL_NAMES = {
    "H739": "Ariel",
    "H758": "Aram",
    "H761": "Aramean",
    "H762": "Aramaic",
    "H763": "Aram-naharaim",
    "H885": "Beeroth-bene-jaakan",
    "H1184": "Baale-judah",
    "H1408": "Gad",
    "H2038": "Harmon",
    "H2313": "Tigris",
    "H2793": "Horesh",
    "H3050": "Yah",
    "H3068": "Yahweh",
    "H3069": "Yahweh",
    "H3227": "Benjamite",
    "H3568": "Cush",
    "H3569": "Cushite",
    "H3778": "Chaldean",
    "H4507": "Meni",
    "H5019": "Nebuchadnezzar",
    "H5522": "Sikkuth",
    "H5554": "Sela",
    "H5854": "Atroth-beth-joab",
    "H6316": "Put",
    "H6429": "Philistia",
    "H6721": "Sidon",
    "H6722": "Sidonian",
    "H6865": "Tyre",
    "H7497": "Rephaim",
    "G28": "Hagar",
    "G735": "Artemis",
    "G768": "Asher",
    "G881": "Ahaz",
    "G1003": "Boaz",
    "G1066": "Gideon",
    "G1116": "Gomorrah",
    "G1359": "Dioscuri",
    "G1478": "Hezekiah",
    "G1666": "Elisha",
    "G2060": "Hermes",
    "G2074": "Hezron",
    "G2194": "Zebulun",
    "G2196": "Zerah",
    "G2197": "Zechariah",
    "G2203": "Zeus",
    "G2216": "Zerubbabel",
    "G2243": "Elijah",
    "G2268": "Isaiah",
    "G2283": "Tamar",
    "G2408": "Jeremiah",
    "G2422": "Jephthah",
    "G2423": "Jeconiah",
    "G2448": "Judah",
    "G2475": "Israelite",
    "G2488": "Jotham",
    "G2495": "Jonah",
    "G2498": "Jehoshaphat",
    "G2502": "Josiah",
    "G2541": "Caesar",
    "G2542": "Caesarea",
    "G2797": "Kish",
    "G2879": "Korah",
    "G3099": "Midian",
    "G3128": "Manasseh",
    "G3194": "Malta",
    "G3198": "Melchizedek",
    "G3323": "Messiah",
    "G3476": "Nahshon",
    "G3479": "Nazarene",
    "G3480": "Nazarene",
    "G3508": "Naphtali",
    "G3575": "Noah",
    "G3604": "Uzziah",
    "G3774": "Uriah",
    "G4477": "Rahab",
    "G4497": "Rehoboam",
    "G4528": "Shealtiel",
    "G4614": "Sinai",
    "G4622": "Zion",
    "G4770": "Stoic",
    "G4966": "Shechem",
    "G5095": "Timothy",
    "G5329": "Perez",
    "G5477": "Canaan",
    "G5488": "Haran",
    "G5617": "Hosea",
}

# Names of one person, place or people that translations put for one another, and that Strong's
# dictionaries do not link.
SAME_BEARER = (
    ("H3078", "H3112", "H3204", "H3659", "G2423"),  # Jehoiachin, Jeconiah, Coniah
    ("H5818", "H5838"),  # Uzziah, Azariah
    ("H274", "H3059"),  # Ahaziah, Jehoahaz
    ("H29", "H38", "H21"),  # Abijah, Abijam, Abi
    ("H1339", "H1340"),  # Bathsheba, Bath-shua
    ("H378", "H792"),  # Ish-bosheth, Esh-baal
    ("H4648", "H4807", "H4810"),  # Mephibosheth, Merib-baal
    ("H1439", "H3378", "H3380"),  # Gideon, Jerubbaal
    ("H728", "H771"),  # Araunah, Ornan
    ("H2361", "H2438"),  # Huram, Hiram
    ("H894", "H895", "H896", "H3778", "H3779", "H3679", "H8152", "H8347", "G897", "G5466"),  # Babylon
    ("H123", "H130", "H8165", "G2401"),  # Edom, Seir
    ("H4714", "H4713", "H4693", "G125", "G124"),  # Egypt
    ("H6578", "H5103", "H5104", "G2166"),  # Euphrates, the River
    ("H2975", "H7883"),  # Nile, Shihor
    ("H3050", "G239"),  # Yah, Hallelujah
    ("H1389", "H1390"),  # Gibeah
    ("H3759", "H3760"),  # Carmel
    ("G920", "G2495"),  # Bar-jona, Jonah
    ("H3478", "H3484"),  # Israel, Jeshurun
    ("H7585", "G86", "G1067"),  # Sheol, Hades
    ("H1144", "H1145", "H3227"),  # Benjamin
    ("H4432", "H4445", "G3434"),  # Molech, Milcom
    ("H842", "H6252", "H6253"),  # Asherah, Ashtoreth
    ("G4074", "G2786"),  # Peter, Cephas
    ("G4609", "G4610"),  # Silas, Silvanus
    ("G4251", "G4252"),  # Prisca, Priscilla
    ("G5547", "G3323", "H4899"),  # Christ, Messiah
    ("G1671", "G1672", "G1673", "G1674", "G1675", "G1676", "H3120"),  # Greece, Greek
    ("G1444", "G1445", "G1446", "G1447", "H5680"),  # Hebrew
    ("G2449", "G2450", "G2451", "G2452", "G2453", "G2454", "H3061", "H3062", "H3063", "H3064", "H3066"),
)

# Where the wording of Strong's definition misleads.
KINDS = {
    id: kind
    for kind, ids in {
        "deity": "H3068 H3069 H3050 H1078 H5522 G1359 G2060",
        "person": "H120 H1966 H7854 G2424 G3773 G4567 G5086 G5547",
        "place": "H11 H7585 G116 G222 G717 G773 G897 G964 G1042 G2747 G3963 G4611 G4622 G4950 G5184",
        "group": "H5411 G128 G698 G1445 G1639 G1674 G1675 G2207 G2475 G3032 G4514 G4542 G4658 G4949 "
        "G5466 G5546",
        "term": "H930 H3882 H5180 H7293 G2148 G2450 G2452 G2454 G3126 G4513",
    }.items()
    for id in ids.split()
}
