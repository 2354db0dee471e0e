/** @type {typeof import('./en.js').default} */
export default {
  tv: {
    ask: {
      title: 'Le grand écran',
      advice:
        'Saisissez le code d’un salon. Cet écran montrera ses parties à tous, sans prendre de place.',
    },
    scan: 'Scannez pour jouer',
    orType: 'ou saisissez le code sur',
    hide: 'Masquer le code',
    hidden: { title: 'Le code est masqué', advice: 'Demandez le lien à l’hôte.' },
    locked: { title: 'Le salon est verrouillé', advice: 'Demandez à l’hôte de l’ouvrir.' },
    fullScreen: 'Plein écran',
    willPlay: (names) => `Prochaine partie\u00a0: ${names}`,
    next: (host) => `${host} choisit la suite.`,
  },
  replay: {
    title: (game) => `Revoir ${game}`,
    tab: 'Rediffusion',
    controls: 'Commandes de la rediffusion',
    play: 'Lecture',
    again: 'Revoir',
    position: 'Position',
    speed: (times) => `Vitesse\u00a0: ${times}`,
    start: 'Début',
    results: 'Résultats',
    missing: {
      title: 'Aucune trace de cette partie',
      advice: 'Le lien est peut-être tronqué, ou la partie a été supprimée. Redemandez le lien.',
    },
    failed: { title: 'La rediffusion ne s’est pas chargée', action: 'Réessayer' },
  },
};
