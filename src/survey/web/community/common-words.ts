import { words } from '../../../text/lists.ts';

/** Everyday words and those of the trade, without endings. No list is complete. */
export const COMMON_WORDS: ReadonlySet<string> = new Set(
  words(`about access account act action active add admin after agent air alarm alert all anchor angle angular answer
    ant any api app apple arc archive argument array arrow art asset async atlas atom audio auth auto awesome axe
    back badge bag balance ball band bank bar base basic bat batch beam bean bear beat bee bell bench best better big
    binary bind bird bit black blade blaze blend block blog blue board boat body bolt book boost boot bottle bottom
    box brain branch brew brick bridge bright browse brush bubble bucket buffer bug build bull bullet bun bundle bus
    button cable cache cake calendar call camel camera camp candle canvas capture car carbon card cargo case cast cat
    cell chain chalk change channel charm chart chat check chef choice circle class clean clear cli click client clip
    clock clone cloud cluster code coffee collect color colour column combine command comment common compass compile
    compose config connect console container content context control convert cookie copy core count cover craft crane
    crate create cross crystal cube cursor cycle dart dash dashboard data database date day debug deck deep delta
    demo deploy design desk diesel diff direct discover dock document dog door dot down draft dragon draw dream drive
    drop duck eagle earth easy echo edge edit effect electron element email ember engine enter entity env error event
    exchange expect explore export express eye fabric face factory fake falcon fast feather feed fetch fiber field
    file filter find fire first fish fix flag flame flash flask flat flex flow flutter flux fly focus fold font
    forest forge form format foundation fox frame free fresh front fuel function fuse fusion game garden gate gateway
    gear gem generator ghost gin git glass glob globe glow gold good graph grape green grid group guard guide gulp
    hammer hand handle harbor hash hawk head heart hello helm help hero history hive home honey hook horizon host hot
    house html http hub hydra ice icon idea image import index ink input insight inspect iron island item jar jazz
    jest jet job join journal json jump just keep kernel key king kit kite lab label lake lamp language launch layer
    layout leaf learn lemon lens letter level library life lift light line link lint lion liquid list lite live load
    local lock log logger logic look loop machine magic mail make manage map marble mark markdown market mask master
    match material math matrix media memory menu merge mesh message metal meteor method metric micro mind mini mint
    mirror mix mobile mock mode model module moment money monitor monkey moon motion mount mouse move music name
    native nest net network new next night nine node note notebook notify nova number object ocean office one open
    option orange orbit order output owl pack package page paint panda panel paper parcel parse part pass passport
    patch path pattern pay pen people phoenix photo pick picture pillow pilot pin pine pipe pipeline pixel place plan
    plane planet plant platform play plot plug plugin pocket poetry point polar pool port portal post power press
    pretty print prism probe process profile project promise prompt proxy public pull pulse puppet pure push pyramid
    query question queue quick quill rabbit race rack radar radio rail rain rake random range rapid raven ray react
    read ready real record red reflect relay release remix remote render report request resource rest result retry
    review rich ring river road robot rock rocket roll room root rose route rule run runner rust safe sage sail salt
    sample sand scale scan scene schedule schema scope scout screen script scroll sea search secret seed select send
    sense sentry serve service session set shadow shape share sharp sheet shell shield shift ship shop shot side sign
    signal silver simple site sketch sky slack slate slice slide slim smart smoke snake snap snow socket solid sort
    sound source space spark speed sphinx spider spin split spot spring square stack stage standard star start state
    static station status steam steel step stone storage store storm story stream string stripe strong studio style
    sugar sun super surge swift switch sync system tab table tag tail talk tape task tea team template term terminal
    terra test text theme thing thread three thunder ticket tide tiger tile time tiny toast token tool top torch
    tornado touch tower trace track trail train transform tree trigger trunk tube tunnel turbo twig type unit unity
    update upload url user util valid validator value vapor vault vector verse version video view vine viper vision
    voice volt wall wallet warp watch water wave way weather web wheel white widget wiki wind window wing wire wizard
    wolf wood word work workflow world wrap write xml yaml yarn yellow zen zero zip zone zoom`),
);
