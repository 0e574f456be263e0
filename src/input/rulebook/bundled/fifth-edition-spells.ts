/**
 * The mechanics of the spells of the System Reference Document 5.1 (Wizards of the Coast, CC BY 4.0), with no
 * descriptions. Derived from 5e-bits/5e-database (MIT). Which dice a spell rolls as it is cast is model-labelled.
 * No cell holds a comma or a quotation mark.
 */
export const FIFTH_EDITION_SPELLS = `name,level,ritual,concentration,save,attacks,dice,addModifier,heals,more,moreAttacks,every,classes
Acid Arrow,2,,,,1,4d4,,,1d4,,,wizard
Acid Splash,0,,,Dexterity,,1d6,,,1d6,,,sorcerer wizard
Aid,2,,,,,,,,,,,cleric paladin
Alarm,1,yes,,,,,,,,,,ranger wizard
Alter Self,2,,yes,,,,,,,,,sorcerer wizard
Animal Friendship,1,,,Wisdom,,,,,,,,bard druid ranger
Animal Messenger,2,yes,,,,,,,,,,bard druid ranger
Animal Shapes,8,,yes,,,,,,,,,druid
Animate Dead,3,,,,,,,,,,,cleric wizard
Animate Objects,5,,yes,,,,,,,,,bard sorcerer wizard
Antilife Shell,5,,yes,,,,,,,,,druid
Antimagic Field,8,,yes,,,,,,,,,cleric wizard
Antipathy/Sympathy,8,,,,,,,,,,,druid wizard
Arcane Eye,4,,yes,,,,,,,,,cleric wizard
Arcane Hand,5,,yes,,,,,,,,,wizard
Arcane Lock,2,,,,,,,,,,,wizard
Arcane Sword,7,,yes,,1,3d10,,,,,,bard wizard
Arcanist's Magic Aura,2,,,,,,,,,,,wizard
Astral Projection,9,,,,,,,,,,,cleric warlock wizard
Augury,2,yes,,,,,,,,,,cleric
Awaken,5,,,,,,,,,,,bard druid
Bane,1,,yes,Charisma,,,,,,,,bard cleric
Banishment,4,,yes,Charisma,,,,,,,,cleric paladin sorcerer warlock wizard
Barkskin,2,,yes,,,,,,,,,druid ranger
Beacon of Hope,3,,yes,,,,,,,,,cleric
Bestow Curse,3,,yes,Wisdom,,,,,,,,bard cleric wizard
Black Tentacles,4,,yes,Dexterity,,,,,,,,wizard
Blade Barrier,6,,yes,Dexterity,,,,,,,,cleric
Bless,1,,yes,,,,,,,,,cleric paladin
Blight,4,,,Constitution,,8d8,,,1d8,,,druid sorcerer warlock wizard
Blindness/Deafness,2,,,Constitution,,,,,,,,bard cleric sorcerer wizard
Blink,3,,,,,,,,,,,sorcerer wizard
Blur,2,,yes,,,,,,,,,sorcerer wizard
Branding Smite,2,,yes,,,,,,,,,paladin
Burning Hands,1,,,Dexterity,,3d6,,,1d6,,,sorcerer wizard
Call Lightning,3,,yes,Dexterity,,3d10,,,1d10,,,druid
Calm Emotions,2,,yes,Charisma,,,,,,,,bard cleric
Chain Lightning,6,,,Dexterity,,10d8,,,,,,sorcerer wizard
Charm Person,1,,,Wisdom,,,,,,,,bard druid sorcerer warlock wizard
Chill Touch,0,,,,1,1d8,,,1d8,,,sorcerer warlock wizard
Circle of Death,6,,,Constitution,,8d6,,,2d6,,,sorcerer warlock wizard
Clairvoyance,3,,yes,,,,,,,,,bard cleric sorcerer wizard
Clone,8,,,,,,,,,,,wizard
Cloudkill,5,,yes,Constitution,,,,,,,,sorcerer wizard
Color Spray,1,,,,,,,,,,,sorcerer wizard
Command,1,,,Wisdom,,,,,,,,cleric paladin
Commune,5,yes,,,,,,,,,,cleric
Commune With Nature,5,yes,,,,,,,,,,druid ranger
Comprehend Languages,1,yes,,,,,,,,,,bard sorcerer warlock wizard
Compulsion,4,,yes,Wisdom,,,,,,,,bard
Cone of Cold,5,,,Constitution,,8d8,,,1d8,,,sorcerer wizard
Confusion,4,,yes,Wisdom,,,,,,,,bard druid sorcerer wizard
Conjure Animals,3,,yes,,,,,,,,,druid ranger
Conjure Celestial,7,,yes,,,,,,,,,cleric
Conjure Elemental,5,,yes,,,,,,,,,druid wizard
Conjure Fey,6,,yes,,,,,,,,,druid warlock
Conjure Minor Elementals,4,,yes,,,,,,,,,druid wizard
Conjure Woodland Beings,4,,yes,,,,,,,,,druid ranger
Contact Other Plane,5,yes,,Intelligence,,,,,,,,warlock wizard
Contagion,5,,,Constitution,1,,,,,,,cleric druid
Contingency,6,,,,,,,,,,,wizard
Continual Flame,2,,,,,,,,,,,cleric wizard
Control Water,4,,yes,Strength,,,,,,,,cleric druid wizard
Control Weather,8,,yes,,,,,,,,,cleric druid wizard
Counterspell,3,,,,,,,,,,,sorcerer warlock wizard
Create Food and Water,3,,,,,,,,,,,cleric druid paladin
Create Undead,6,,,,,,,,,,,cleric warlock wizard
Create or Destroy Water,1,,,,,,,,,,,cleric druid
Creation,5,,,,,,,,,,,sorcerer wizard
Cure Wounds,1,,,,,1d8,yes,yes,1d8,,,bard cleric druid paladin ranger
Dancing Lights,0,,yes,,,,,,,,,bard sorcerer wizard
Darkness,2,,yes,,,,,,,,,sorcerer warlock wizard
Darkvision,2,,,,,,,,,,,druid ranger sorcerer wizard
Daylight,3,,,,,,,,,,,cleric druid paladin ranger sorcerer
Death Ward,4,,,,,,,,,,,cleric paladin
Delayed Blast Fireball,7,,yes,Dexterity,,,,,,,,sorcerer wizard
Demiplane,8,,,,,,,,,,,warlock wizard
Detect Evil and Good,1,,yes,,,,,,,,,cleric paladin
Detect Magic,1,yes,yes,,,,,,,,,bard cleric druid paladin ranger sorcerer wizard
Detect Poison and Disease,1,yes,yes,,,,,,,,,cleric druid paladin ranger
Detect Thoughts,2,,yes,,,,,,,,,bard sorcerer wizard
Dimension Door,4,,,,,,,,,,,bard sorcerer warlock wizard
Disguise Self,1,,,,,,,,,,,bard sorcerer wizard
Disintegrate,6,,,Dexterity,,10d6+40,,,3d6,,,sorcerer wizard
Dispel Evil and Good,5,,yes,Charisma,,,,,,,,cleric paladin
Dispel Magic,3,,,,,,,,,,,bard cleric druid paladin sorcerer warlock wizard
Divination,4,yes,,,,,,,,,,druid
Divine Favor,1,,yes,,,,,,,,,paladin
Divine Word,7,,,Charisma,,,,,,,,cleric
Dominate Beast,4,,yes,Wisdom,,,,,,,,druid sorcerer
Dominate Monster,8,,yes,Wisdom,,,,,,,,bard sorcerer warlock wizard
Dominate Person,5,,yes,Wisdom,,,,,,,,bard sorcerer wizard
Dream,5,,,Wisdom,,,,,,,,bard warlock wizard
Druidcraft,0,,,,,,,,,,,druid
Earthquake,8,,yes,,,,,,,,,cleric druid sorcerer
Eldritch Blast,0,,,,1,1d10,,,,1,,warlock
Enhance Ability,2,,yes,,,,,,,,,bard cleric druid sorcerer
Enlarge/Reduce,2,,yes,Constitution,,,,,,,,sorcerer wizard
Entangle,1,,yes,Strength,,,,,,,,druid
Enthrall,2,,,Wisdom,,,,,,,,bard warlock
Etherealness,7,,,,,,,,,,,bard cleric sorcerer warlock wizard
Expeditious Retreat,1,,yes,,,,,,,,,sorcerer warlock wizard
Eyebite,6,,yes,Wisdom,,,,,,,,bard sorcerer warlock wizard
Fabricate,4,,,,,,,,,,,wizard
Faerie Fire,1,,yes,Dexterity,,,,,,,,druid
Faithful Hound,4,,,,,,,,,,,wizard
False Life,1,,,,,,,,,,,sorcerer wizard
Fear,3,,yes,Wisdom,,,,,,,,bard sorcerer warlock wizard
Feather Fall,1,,,,,,,,,,,bard sorcerer wizard
Feeblemind,8,,,Intelligence,,4d6,,,,,,bard druid warlock wizard
Find Familiar,1,yes,,,,,,,,,,wizard
Find Steed,2,,,,,,,,,,,paladin
Find Traps,2,,,,,,,,,,,cleric druid ranger
Find the Path,6,,yes,,,,,,,,,bard cleric druid
Finger of Death,7,,,Constitution,,7d8+30,,,,,,sorcerer warlock wizard
Fire Bolt,0,,,,1,1d10,,,1d10,,,sorcerer wizard
Fire Shield,4,,,,,,,,,,,wizard
Fire Storm,7,,,Dexterity,,7d10,,,,,,cleric druid sorcerer
Fireball,3,,,Dexterity,,8d6,,,1d6,,,sorcerer wizard
Flame Blade,2,,yes,,,,,,,,,druid
Flame Strike,5,,,Dexterity,,8d6,,,1d6,,,cleric
Flaming Sphere,2,,yes,,,,,,,,,druid wizard
Flesh to Stone,6,,yes,Constitution,,,,,,,,warlock wizard
Floating Disk,1,yes,,,,,,,,,,wizard
Fly,3,,yes,,,,,,,,,sorcerer warlock wizard
Fog Cloud,1,,yes,,,,,,,,,druid ranger sorcerer wizard
Forbiddance,6,yes,,,,,,,,,,cleric
Forcecage,7,,,,,,,,,,,bard warlock wizard
Foresight,9,,,,,,,,,,,bard druid warlock wizard
Freedom of Movement,4,,,,,,,,,,,bard cleric druid ranger
Freezing Sphere,6,,,Constitution,,10d6,,,1d6,,,wizard
Gaseous Form,3,,yes,,,,,,,,,sorcerer warlock wizard
Gate,9,,yes,,,,,,,,,cleric sorcerer wizard
Geas,5,,,Wisdom,,,,,,,,bard cleric druid paladin wizard
Gentle Repose,2,yes,,,,,,,,,,cleric wizard
Giant Insect,4,,yes,,,,,,,,,druid
Glibness,8,,,,,,,,,,,bard warlock
Globe of Invulnerability,6,,yes,,,,,,,,,sorcerer wizard
Glyph of Warding,3,,,,,,,,,,,bard cleric wizard
Goodberry,1,,,,,,,,,,,druid ranger
Grease,1,,,Dexterity,,,,,,,,wizard
Greater Invisibility,4,,yes,,,,,,,,,bard sorcerer wizard
Greater Restoration,5,,,,,,,,,,,bard cleric druid
Guardian of Faith,4,,,Dexterity,,,,,,,,cleric
Guards and Wards,6,,,,,,,,,,,bard wizard
Guidance,0,,yes,,,,,,,,,cleric druid
Guiding Bolt,1,,,,1,4d6,,,1d6,,,cleric
Gust of Wind,2,,yes,Strength,,,,,,,,druid sorcerer wizard
Hallow,5,,,Charisma,,,,,,,,cleric
Hallucinatory Terrain,4,,,,,,,,,,,bard druid warlock wizard
Harm,6,,,Constitution,,14d6,,,,,,cleric
Haste,3,,yes,,,,,,,,,sorcerer wizard
Heal,6,,,,,70,,yes,10,,,cleric druid
Healing Word,1,,,,,1d4,yes,yes,1d4,,,bard cleric druid
Heat Metal,2,,yes,Constitution,,2d8,,,1d8,,,bard druid
Hellish Rebuke,1,,,Dexterity,,2d10,,,1d10,,,warlock
Heroes' Feast,6,,,,,,,,,,,cleric druid
Heroism,1,,yes,,,,,,,,,bard paladin
Hideous Laughter,1,,yes,Wisdom,,,,,,,,bard wizard
Hold Monster,5,,yes,Wisdom,,,,,,,,bard sorcerer warlock wizard
Hold Person,2,,yes,Wisdom,,,,,,,,bard cleric druid sorcerer warlock wizard
Holy Aura,8,,yes,,,,,,,,,cleric
Hunter's Mark,1,,yes,,,,,,,,,ranger
Hypnotic Pattern,3,,yes,Wisdom,,,,,,,,bard sorcerer warlock wizard
Ice Storm,4,,,Dexterity,,2d8+4d6,,,1d8,,,druid sorcerer wizard
Identify,1,yes,,,,,,,,,,bard wizard
Illusory Script,1,yes,,,,,,,,,,bard warlock wizard
Imprisonment,9,,,Wisdom,,,,,,,,warlock wizard
Incendiary Cloud,8,,yes,Dexterity,,10d8,,,,,,sorcerer wizard
Inflict Wounds,1,,,,1,3d10,,,1d10,,,cleric
Insect Plague,5,,yes,Constitution,,4d10,,,1d10,,,cleric druid sorcerer
Instant Summons,6,yes,,,,,,,,,,wizard
Invisibility,2,,yes,,,,,,,,,bard sorcerer warlock wizard
Irresistible Dance,6,,yes,,,,,,,,,bard wizard
Jump,1,,,,,,,,,,,druid ranger sorcerer wizard
Knock,2,,,,,,,,,,,bard sorcerer wizard
Legend Lore,5,,,,,,,,,,,bard cleric wizard
Lesser Restoration,2,,,,,,,,,,,bard cleric druid paladin ranger
Levitate,2,,yes,,,,,,,,,sorcerer wizard
Light,0,,,Dexterity,,,,,,,,bard cleric sorcerer wizard
Lightning Bolt,3,,,Dexterity,,8d6,,,1d6,,,sorcerer wizard
Locate Animals or Plants,2,yes,,,,,,,,,,bard druid ranger
Locate Creature,4,,yes,,,,,,,,,bard cleric druid paladin ranger wizard
Locate Object,2,,yes,,,,,,,,,bard cleric druid paladin ranger wizard
Longstrider,1,,,,,,,,,,,bard druid ranger wizard
Mage Armor,1,,,,,,,,,,,sorcerer wizard
Mage Hand,0,,,,,,,,,,,bard sorcerer warlock wizard
Magic Circle,3,,,Charisma,,,,,,,,cleric paladin warlock wizard
Magic Jar,6,,,Charisma,,,,,,,,wizard
Magic Missile,1,,,,,3d4+3,,,1d4+1,,,sorcerer wizard
Magic Mouth,2,yes,,,,,,,,,,bard wizard
Magic Weapon,2,,yes,,,,,,,,,paladin wizard
Magnificent Mansion,7,,,,,,,,,,,bard wizard
Major Image,3,,yes,,,,,,,,,bard sorcerer warlock wizard
Mass Cure Wounds,5,,,,,3d8,yes,yes,1d8,,,bard cleric druid
Mass Heal,9,,,,,,,,,,,cleric
Mass Healing Word,3,,,,,1d4,yes,yes,1d4,,,cleric
Mass Suggestion,6,,,Wisdom,,,,,,,,bard sorcerer warlock wizard
Maze,8,,yes,,,,,,,,,wizard
Meld Into Stone,3,yes,,,,,,,,,,cleric
Mending,0,,,,,,,,,,,cleric bard druid sorcerer wizard
Message,0,,,,,,,,,,,bard sorcerer wizard
Meteor Swarm,9,,,Dexterity,,40d6,,,,,,sorcerer wizard
Mind Blank,8,,,,,,,,,,,bard wizard
Minor Illusion,0,,,,,,,,,,,bard sorcerer warlock wizard
Mirage Arcane,7,,,,,,,,,,,bard druid wizard
Mirror Image,2,,,,,,,,,,,sorcerer warlock wizard
Mislead,5,,yes,,,,,,,,,bard wizard
Misty Step,2,,,,,,,,,,,sorcerer warlock wizard
Modify Memory,5,,yes,Wisdom,,,,,,,,bard wizard
Moonbeam,2,,yes,Constitution,,,,,,,,druid
Move Earth,6,,yes,,,,,,,,,druid sorcerer wizard
Nondetection,3,,,,,,,,,,,bard ranger wizard
Pass Without Trace,2,,yes,,,,,,,,,druid ranger
Passwall,5,,,,,,,,,,,wizard
Phantasmal Killer,4,,yes,Wisdom,,,,,,,,wizard
Phantom Steed,3,yes,,,,,,,,,,wizard
Planar Ally,6,,,,,,,,,,,cleric
Planar Binding,5,,,Charisma,,,,,,,,bard cleric druid wizard
Plane Shift,7,,,Charisma,1,,,,,,,cleric druid sorcerer warlock wizard
Plant Growth,3,,,,,,,,,,,bard druid ranger
Poison Spray,0,,,Constitution,,1d12,,,1d12,,,sorcerer warlock wizard druid
Polymorph,4,,yes,Wisdom,,,,,,,,bard druid sorcerer wizard
Power Word Kill,9,,,,,,,,,,,bard sorcerer warlock wizard
Power Word Stun,8,,,,,,,,,,,bard sorcerer warlock wizard
Prayer of Healing,2,,,,,2d8,yes,yes,1d8,,,cleric
Prestidigitation,0,,,,,,,,,,,bard sorcerer warlock wizard
Prismatic Spray,7,,,Dexterity,,,,,,,,sorcerer wizard
Prismatic Wall,9,,,,,,,,,,,wizard
Private Sanctum,4,,,,,,,,,,,wizard
Produce Flame,0,,,,1,1d8,,,1d8,,,druid
Programmed Illusion,6,,,,,,,,,,,bard wizard
Project Image,7,,yes,,,,,,,,,bard wizard
Protection From Energy,3,,yes,,,,,,,,,cleric druid ranger sorcerer wizard
Protection from Evil and Good,1,,yes,,,,,,,,,cleric paladin warlock wizard
Protection from Poison,2,,,,,,,,,,,cleric druid paladin ranger
Purify Food and Drink,1,yes,,,,,,,,,,cleric druid paladin
Raise Dead,5,,,,,,,,,,,bard cleric paladin
Ray of Enfeeblement,2,,yes,Constitution,1,,,,,,,warlock wizard
Ray of Frost,0,,,,1,1d8,,,1d8,,,sorcerer wizard
Regenerate,7,,,,,4d8+15,,yes,,,,bard cleric druid
Reincarnate,5,,,,,,,,,,,druid
Remove Curse,3,,,,,,,,,,,cleric paladin warlock wizard
Resilient Sphere,4,,yes,Dexterity,,,,,,,,wizard
Resistance,0,,yes,,,,,,,,,cleric druid
Resurrection,7,,,,,,,,,,,bard cleric
Reverse Gravity,7,,yes,Dexterity,,,,,,,,druid sorcerer wizard
Revivify,3,,,,,,,,,,,cleric paladin
Rope Trick,2,,,,,,,,,,,wizard
Sacred Flame,0,,,Dexterity,,1d8,,,1d8,,,cleric
Sanctuary,1,,,,,,,,,,,cleric
Scorching Ray,2,,,,3,2d6,,,,1,,sorcerer wizard
Scrying,5,,yes,Wisdom,,,,,,,,bard cleric druid warlock wizard
Secret Chest,4,,,,,,,,,,,wizard
See Invisibility,2,,,,,,,,,,,bard sorcerer wizard
Seeming,5,,,,,,,,,,,bard sorcerer wizard
Sending,3,,,,,,,,,,,bard cleric wizard
Sequester,7,,,,,,,,,,,wizard
Shapechange,9,,yes,,,,,,,,,druid wizard
Shatter,2,,,Constitution,,3d8,,,1d8,,,bard sorcerer warlock wizard
Shield,1,,,,,,,,,,,sorcerer wizard
Shield of Faith,1,,yes,,,,,,,,,cleric paladin
Shillelagh,0,,,,,,,,,,,druid
Shocking Grasp,0,,,,1,1d8,,,1d8,,,sorcerer wizard
Silence,2,yes,yes,,,,,,,,,bard cleric ranger
Silent Image,1,,yes,,,,,,,,,bard sorcerer wizard
Simulacrum,7,,,,,,,,,,,wizard
Sleep,1,,,,,,,,,,,bard sorcerer wizard
Sleet Storm,3,,yes,,,,,,,,,druid sorcerer wizard
Slow,3,,yes,Wisdom,,,,,,,,sorcerer wizard
Spare the Dying,0,,,,,,,,,,,cleric
Speak with Animals,1,yes,,,,,,,,,,bard druid ranger
Speak with Dead,3,,,,,,,,,,,bard cleric
Speak with Plants,3,,,,,,,,,,,bard druid ranger
Spider Climb,2,,yes,,,,,,,,,sorcerer warlock wizard
Spike Growth,2,,yes,,,,,,,,,druid ranger
Spirit Guardians,3,,yes,,,,,,,,,cleric
Spiritual Weapon,2,,,,1,1d8,yes,,1d8,,2,cleric
Stinking Cloud,3,,yes,Constitution,,,,,,,,bard sorcerer wizard
Stone Shape,4,,,,,,,,,,,cleric druid wizard
Stoneskin,4,,yes,,,,,,,,,druid ranger sorcerer wizard
Storm of Vengeance,9,,yes,Constitution,,2d6,,,,,,druid
Suggestion,2,,yes,Wisdom,,,,,,,,bard sorcerer warlock wizard
Sunbeam,6,,yes,Constitution,,6d8,,,,,,druid sorcerer wizard
Sunburst,8,,,Constitution,,12d6,,,,,,druid sorcerer wizard
Symbol,7,,,,,,,,,,,bard cleric wizard
Telekinesis,5,,yes,,,,,,,,,sorcerer wizard
Telepathic Bond,5,yes,,,,,,,,,,wizard
Teleport,7,,,,,,,,,,,bard sorcerer wizard
Teleportation Circle,5,,,,,,,,,,,bard sorcerer wizard
Thaumaturgy,0,,,,,,,,,,,cleric
Thunderwave,1,,,Constitution,,2d8,,,1d8,,,bard druid sorcerer wizard
Time Stop,9,,,,,,,,,,,sorcerer wizard
Tiny Hut,3,yes,,,,,,,,,,bard wizard
Tongues,3,,,,,,,,,,,bard cleric sorcerer warlock wizard
Transport via Plants,6,,,,,,,,,,,druid
Tree Stride,5,,yes,,,,,,,,,druid ranger
True Polymorph,9,,yes,,,,,,,,,bard warlock wizard
True Resurrection,9,,,,,,,,,,,cleric druid
True Seeing,6,,,,,,,,,,,bard cleric sorcerer warlock wizard
True Strike,0,,yes,,,,,,,,,bard sorcerer warlock wizard
Unseen Servant,1,yes,,,,,,,,,,bard warlock wizard
Vampiric Touch,3,,yes,,1,3d6,,,1d6,,,warlock wizard
Vicious Mockery,0,,,Wisdom,,1d4,,,1d4,,,bard
Wall of Fire,4,,yes,Dexterity,,5d8,,,1d8,,,druid sorcerer wizard
Wall of Force,5,,yes,,,,,,,,,wizard
Wall of Ice,6,,yes,Dexterity,,10d6,,,2d6,,,wizard
Wall of Stone,5,,yes,,,,,,,,,druid sorcerer wizard
Wall of Thorns,6,,yes,Dexterity,,7d8,,,1d8,,,druid
Warding Bond,2,,,,,,,,,,,cleric
Water Breathing,3,yes,,,,,,,,,,druid ranger sorcerer wizard
Water Walk,3,yes,,,,,,,,,,cleric druid ranger sorcerer
Web,2,,yes,,,,,,,,,sorcerer wizard
Weird,9,,yes,Wisdom,,,,,,,,wizard
Wind Walk,6,,,,,,,,,,,druid
Wind Wall,3,,yes,Strength,,3d8,,,,,,druid ranger
Wish,9,,,,,,,,,,,sorcerer wizard
Word of Recall,6,,,,,,,,,,,cleric
Zone of Truth,2,,,,,,,,,,,bard cleric paladin
`;

/** What the printed game calls the spells that it names after a wizard. */
export const PRINTED_NAMES: Readonly<Record<string, string>> = {
  'Acid Arrow': "Melf's Acid Arrow",
  'Arcane Hand': "Bigby's Hand",
  'Arcane Sword': "Mordenkainen's Sword",
  "Arcanist's Magic Aura": "Nystul's Magic Aura",
  'Black Tentacles': "Evard's Black Tentacles",
  'Faithful Hound': "Mordenkainen's Faithful Hound",
  'Floating Disk': "Tenser's Floating Disk",
  'Freezing Sphere': "Otiluke's Freezing Sphere",
  'Hideous Laughter': "Tasha's Hideous Laughter",
  'Instant Summons': "Drawmij's Instant Summons",
  'Irresistible Dance': "Otto's Irresistible Dance",
  'Magnificent Mansion': "Mordenkainen's Magnificent Mansion",
  'Private Sanctum': "Mordenkainen's Private Sanctum",
  'Resilient Sphere': "Otiluke's Resilient Sphere",
  'Secret Chest': "Leomund's Secret Chest",
  'Telepathic Bond': "Rary's Telepathic Bond",
  'Tiny Hut': "Leomund's Tiny Hut",
};
