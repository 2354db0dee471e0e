/** @type {typeof import('./en.js').default} */
export default {
  question: { same: (name) => `Est-ce bien ${name}\u00a0?`, yes: 'Oui', no: 'Non' },
  people: {
    title: 'Membres',
    notInNext: 'Pas dans la prochaine partie',
    notInThis: 'Pas dans cette partie',
    waits: {
      game_end: 'joue la suivante',
      free_seat: 'attend une place',
      host: 'quelqu’un a donné ce nom',
    },
    leftOut: (names) => `Sans ${names}`,
    sitsOut: 'passe son tour',
    play: 'Jouer',
    dealIn: 'Inscrire',
    founder: 'propriétaire',
    handOver: 'Céder le salon',
    confirmHandOver: (name) =>
      `Céder le salon à ${name} pour de bon\u00a0? Cette personne en sera l’hôte et pourra le supprimer. Vous ne pourrez pas le reprendre.`,
  },
  tv: {
    allow: 'Lui montrer les records',
    disallow: 'Lui cacher les records',
    confirm:
      'Ce grand écran est-il le vôtre\u00a0? Il recevra les records, l’historique et le lien de l’appel, même quand personne n’est là.',
  },
  records: {
    title: 'Records',
    wins: 'Victoires',
    feats: {
      quickest_reaction: 'Réaction la plus rapide',
      closest_finish: 'Arrivée la plus serrée',
      best_dossier: 'Meilleur dossier',
    },
    points: (points) => `${points}\u00a0${points < 2 ? 'point' : 'points'}`,
    fell: (feat, name, value, old) =>
      `Nouveau record\u00a0! ${feat}\u00a0: ${name}, ${value} (contre ${old}).`,
  },
  history: {
    title: 'Historique et records',
    short: 'Historique',
    games: 'Parties',
    last: 'Dernière partie',
    loading: 'Chargement…',
    empty: 'Aucune partie n’a encore été terminée ici.',
    older: 'Parties plus anciennes',
    winner: 'Victoire',
    download: 'Télécharger l’historique',
  },
  describe: {
    title: 'Nom et lien d’appel',
    name: 'Le nom du salon',
    call: 'Lien de votre appel audio ou vidéo',
    help: 'Seuls les membres du salon voient ce lien.',
    join: 'Rejoindre l’appel',
    save: 'Enregistrer',
    saved: 'C’est enregistré.',
    errors: {
      bad_link: 'Il faut une seule adresse en https, comme https://meet.example.org/famille.',
      bad_message: 'Le nom d’un salon a 40 caractères au plus.',
    },
  },
  move: {
    title: 'Changer d’appareil',
    help: 'Ouvrez votre lien privé sur l’autre appareil. Il ne sert qu’une fois, et quiconque l’ouvre devient vous\u00a0: ne le donnez à personne.',
    ask: 'Créer mon lien privé',
    link: 'Votre lien privé',
    qr: 'Code QR de votre lien privé',
  },
  erase: {
    title: 'Oublier ou supprimer',
    help: 'Le salon garde votre nom, vos réglages, vos victoires et vos records. Le quitter n’en efface rien.',
    unconfirmed:
      'Cet appareil ne peut rien effacer, car ce n’est pas le propriétaire du salon qui l’a fait entrer. Utilisez votre premier appareil, ou demandez-lui.',
    me: 'M’oublier',
    confirmMe:
      'Effacer vos victoires, vos records, et votre nom de l’historique et des rediffusions de ce salon\u00a0? C’est définitif.',
    other: 'Oublier',
    confirmOther: (name) =>
      `Effacer les victoires et les records de ${name}, et son nom de l’historique et des rediffusions\u00a0? C’est définitif.`,
    room: 'Supprimer le salon',
    confirmRoom:
      'Supprimer ce salon pour tout le monde, avec son historique, ses records et ses rediffusions\u00a0? C’est définitif.',
  },
  home: {
    rooms: 'Vos salons',
    more: (count) => `${count} de plus`,
    remove: (room) => `Retirer ${room} de cette liste`,
    confirmRemove: (room) =>
      `Retirer ${room} de cette liste\u00a0? Le salon reste, mais ne reconnaîtra plus ce navigateur.`,
  },
};
