"""A small gazetteer: which places a sentence names, and what lies inside what."""

import re
from functools import cache

# "Name/other name < the places that it lies in". The whole world is not listed: it is what a
# sentence is about when it names no place. Names in capitals match only in capitals.
_GAZETTEER = """
Northern Hemisphere; Southern Hemisphere; tropics; polar regions/poles/polar region
Arctic/North Pole < polar regions, Northern Hemisphere
Antarctica/Antarctic/South Pole < polar regions, Southern Hemisphere
West Antarctica/West Antarctic/Thwaites/Pine Island < Antarctica
East Antarctica/East Antarctic < Antarctica; Antarctic Peninsula < Antarctica
Southern Ocean < Antarctica; Greenland < Arctic; Svalbard < Arctic, Norway
Atlantic; North Atlantic/Gulf Stream < Atlantic, Northern Hemisphere; South Atlantic < Atlantic
Pacific; North Pacific < Pacific; South Pacific < Pacific; Indian Ocean
Gulf of Mexico < North Atlantic; Baltic < Northern Europe; North Sea < Europe, North Atlantic
Mediterranean < Europe; small islands/small island/island states/island nations
Caribbean < small islands, Americas, North Atlantic; Maldives < small islands, Indian Ocean
Pacific islands/Pacific island < small islands, Pacific; Tuvalu < Pacific islands
Kiribati < Pacific islands; Fiji < Pacific islands; Marshall Islands < Pacific islands
Cuba < Caribbean; Haiti < Caribbean; Puerto Rico < Caribbean
Africa/African/Africans; sub-Saharan Africa/sub-Saharan < Africa
North Africa/Northern Africa/North African < Africa, Mediterranean; Sahara < Africa
West Africa/Western Africa/West African < sub-Saharan Africa; Sahel < sub-Saharan Africa
East Africa/Eastern Africa/East African/Horn of Africa < sub-Saharan Africa
Southern Africa < sub-Saharan Africa; Central Africa/Congo < sub-Saharan Africa
South Africa/South African/Cape Town < Southern Africa; Madagascar < sub-Saharan Africa
Egypt/Egyptian < North Africa; Morocco < North Africa; Nigeria/Nigerian/Lagos < West Africa
Ghana < West Africa; Kenya/Kenyan < East Africa; Ethiopia/Ethiopian < East Africa
Somalia < East Africa; Tanzania/Kilimanjaro < East Africa; Mozambique < Southern Africa
Eurasia < Northern Hemisphere; Asia/Asian < Eurasia; Central Asia < Asia
South Asia/Southern Asia/South Asian < Asia; East Asia/Eastern Asia/East Asian < Asia
Southeast Asia/South-East Asia/South East Asia/Southeast Asian/Mekong < Asia
Middle East/West Asia/Western Asia/Arabian Peninsula/Persian Gulf < Asia
Himalaya/Himalayas/Himalayan/Hindu Kush/High Mountain Asia/Tibet/Tibetan < Asia
China/Chinese/Beijing/Shanghai < East Asia; Japan/Japanese/Tokyo < East Asia
Korea/Korean < East Asia; India/Indian/Delhi/Mumbai < South Asia; Nepal < South Asia
Pakistan < South Asia; Bangladesh < South Asia; Indonesia/Indonesian/Jakarta < Southeast Asia
Vietnam/Viet Nam < Southeast Asia; Philippines < Southeast Asia; Thailand < Southeast Asia
Saudi Arabia < Middle East; Iran < Middle East; Iraq < Middle East; Syria/Syrian < Middle East
Turkey/Turkish < Middle East, Mediterranean; Russia/Russian < Asia, Europe
Siberia/Siberian < Russia, Arctic; Europe/European/Europeans < Eurasia
EU/European Union < Europe; Northern Europe/Scandinavia/Nordic < Europe
Western Europe < Europe; Central Europe < Europe; Eastern Europe < Europe
Southern Europe < Mediterranean; Alps < Central Europe
United Kingdom/UK/Britain/British/England/Scotland/Wales/London < Western Europe, Northern Europe
Ireland/Irish < Western Europe, EU; France/French < Western Europe, EU
Germany/German < Western Europe, Central Europe, EU; Netherlands/Dutch < Western Europe, EU
Spain/Spanish < Southern Europe, EU; Portugal < Southern Europe, EU
Italy/Italian/Venice < Southern Europe, EU; Greece/Greek < Southern Europe, EU
Switzerland/Swiss < Alps; Poland < Central Europe, EU; Ukraine < Eastern Europe
Norway/Norwegian < Northern Europe; Sweden/Swedish < Northern Europe, EU
Denmark/Danish < Northern Europe, EU; Finland < Northern Europe, EU; Iceland < Northern Europe
Americas; North America/North American < Americas, Northern Hemisphere
United States/US/USA/U.S/America/American/Americans < North America
Canada/Canadian/British Columbia < North America; Mexico/Mexican < North America, Latin America
Alaska/Alaskan < United States, Arctic; California/Californian < United States
Florida/Miami < United States; Texas < United States; New York < United States
New Mexico < United States; New England < United States; Louisiana/New Orleans < United States
Colorado < United States; Hawaii/Hawaiian < United States, Pacific; Midwest < United States
Latin America/Latin American/Central and South America < Americas
Central America/Central American < Latin America; South America/South American < Latin America
Amazon/Amazonia/Amazonian < South America, tropics; Andes/Andean < South America
Brazil/Brazilian < South America; Argentina < South America; Chile < South America
Peru/Peruvian < South America; Colombia < South America; Patagonia < South America
Australasia/Oceania < Southern Hemisphere; New Zealand < Australasia
Australia/Australian/Australians/Sydney/Queensland/New South Wales < Australasia
Great Barrier Reef < Australia, Pacific, tropics
"""
_WORD = re.compile(r"U\.S\b|[^\W\d_]+")
_LONGEST_NAME = 4
_NOT_A_PLACE = re.compile(r" ?\$| dollars?\b| (?:Space Agency|Geophysical|Meteorological)")


def places_named(text: str) -> frozenset[str]:
    names, _ = _gazetteer()
    matches = list(_WORD.finditer(text))
    words = [match[0] if match[0] in names else match[0].lower() for match in matches]
    found, index = set(), 0
    while index < len(words):
        length = 1
        for count in range(min(_LONGEST_NAME, len(words) - index), 0, -1):
            if place := names.get(" ".join(words[index : index + count])):
                length = count
                if not _NOT_A_PLACE.match(text, matches[index + count - 1].end()):
                    found.add(place)
                break
        index += length
    return frozenset(found)


def lies_within(place: str, region: str) -> bool:
    _, parents = _gazetteer()
    return place == region or any(lies_within(parent, region) for parent in parents[place])


@cache
def _gazetteer() -> tuple[dict[str, str], dict[str, list[str]]]:
    """The place that each name stands for, and the places directly around each place."""
    names: dict[str, str] = {}
    parents: dict[str, list[str]] = {}
    for entry in re.split("; |\n", _GAZETTEER.strip()):
        spellings, _, around = entry.partition(" < ")
        place = spellings.split("/")[0]
        parents[place] = around.split(", ") if around else []
        for name in spellings.split("/"):
            names[name if name.isupper() else name.lower().replace("-", " ")] = place
    return names, parents
