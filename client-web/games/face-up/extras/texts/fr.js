/** @type {typeof import('./en.js').default} */
export default {
  solo: {
    first: 'Premier temps',
    record: 'Record battu',
    over: 'Chrono arrêté',
    ahead: (gap) => `${gap} de mieux que votre record.`,
    behind: (gap) => `À ${gap} de votre record.`,
    beatIt: 'Reste à le battre.',
    bests: 'Vos meilleurs temps sur cet appareil',
    result: 'Votre résultat, en texte',
    copy: 'Copier le résultat',
    copied: 'Résultat copié.',
    challenge: 'Défiez vos amis',
    how: 'Le lien leur donne les mêmes suspects et les mêmes indices, contre votre fantôme. La rediffusion dévoilerait les réponses.',
    named: (name) => `Le défi est signé ${name}.`,
    dare: 'Qui fait mieux\u00a0?',
    board: 'Voir qui a essayé',
    noLink: (why) => `Pas encore de lien. ${why}`,
    retry: 'Réessayer',
    title: 'Face Up contre la montre',
    figures: (best, misses) =>
      `Meilleure prise ${best}, ${misses} ${misses < 2 ? 'erreur' : 'erreurs'}`,
  },
  even: {
    offer:
      'Partie à sens unique. Des handicaps, calculés d’après les temps mesurés, donnent sa chance à chacun.',
    action: 'Équilibrer',
    title: 'Handicaps de la prochaine partie',
    none: 'aucun',
    why: 'Le handicap s’ajoute à chaque réaction. Aller plus vite paie toujours.',
    kept: 'Ils sont recalculés après chaque partie.',
    clear: 'Retirer les handicaps',
  },
  saved: {
    times: 'Vos meilleurs temps',
    title: 'Vos défis',
    yours: 'Votre défi',
    from: (name) => `Lancé par ${name}`,
    more: (count) => `${count} de plus`,
    remove: (challenge) => `Retirer de cette liste\u00a0: ${challenge}`,
    confirmRemove: 'Retirer ce défi de la liste\u00a0? Son lien fonctionne toujours.',
  },
};
