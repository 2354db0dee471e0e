/** @type {typeof import('./en.js').default} */
export default {
  title: (name) => `${name} vous défie`,
  yours: 'Votre défi',
  pitch: 'Mêmes suspects, mêmes indices. Irez-vous plus vite\u00a0?',
  sendIt:
    'Envoyez le lien. Qui l’ouvre affronte votre fantôme, et son premier essai entre au classement.',
  learnFirst: 'Apprendre le jeu d’abord',
  play: 'Jouer',
  practise: 'S’entraîner',
  kinds: {
    first:
      'Seul votre premier essai entre au classement. Il commence dès que vous appuyez sur Jouer.',
    resumed: 'Votre essai n’est pas terminé. Il reprend où vous l’avez laissé.',
    maker: 'Contre votre propre fantôme, c’est un entraînement. Le classement ne change pas.',
    again:
      'Cet appareil a déjà eu son premier essai. Les suivants sont des entraînements, hors classement.',
    nameTaken:
      'Ce nom est déjà au classement\u00a0: ce serait un entraînement. Si c’est quelqu’un d’autre, changez de nom.',
    full: 'Le classement est complet\u00a0: c’est donc un entraînement.',
    refused:
      'Cet essai ne peut pas être classé\u00a0: le nom est pris, ou le classement est complet. Changez de nom, ou entraînez-vous.',
  },
  rules: [
    'Trois indices forment un visage. Touchez ce suspect, même sous les verrous. Vous avez les mêmes suspects et les mêmes indices que le fantôme.',
    'Chaque course vous attend, puis montre les deux temps. Le plus petit total gagne, quel que soit le nombre de cartes.',
  ],
  lessonEnd: 'Gardé\u00a0! Dans un défi, vos temps s’additionnent, et le plus petit total gagne.',
  starting: 'À vos marques…',
  challenge: 'Défi',
  practice: 'Entraînement',
  confirmGiveUp:
    'Abandonner\u00a0? C’est votre seul essai pour le classement, et il n’aura pas de temps.',
  confirmStop: 'Arrêter cet entraînement\u00a0?',
  finishLater: 'Finir plus tard',
  back: 'Retour au défi',
  racesWon: (count) => `${count}\u00a0${count < 2 ? 'course gagnée' : 'courses gagnées'}`,
  misses: (count) => `${count}\u00a0${count < 2 ? 'erreur' : 'erreurs'}`,
  results: {
    won: (name, gap) => `Vous battez ${name} de ${gap}\u00a0!`,
    lost: (name, gap) => `${name} l’emporte de ${gap}.`,
    tie: (name) => `Ex æquo avec ${name}\u00a0!`,
    givenUp: 'Essai abandonné.',
    notCounted: 'C’était un entraînement, hors classement.',
    place: (place, count) => `Vous êtes numéro ${place} sur ${count} au classement.`,
  },
  board: {
    title: 'Le classement',
    maker: 'a lancé le défi',
    running: 'pas terminé',
    givenUp: 'abandon',
    tooQuick: 'Au moins un geste a été plus rapide qu’un œil ne peut voir.',
    nobodyYet: 'Personne n’a encore essayé.',
    link: 'Lien de ce défi',
    replay: (name) => `Revoir la partie de ${name}`,
    remove: (name) => `Retirer ${name}`,
    confirmRemove: (name) => `Retirer ${name} du classement\u00a0? C’est définitif.`,
    delete: 'Supprimer ce défi',
    confirmDelete:
      'Supprimer ce défi et son classement pour tout le monde\u00a0? Son lien ne fonctionnera plus.',
    deleted: 'Le défi est supprimé.',
  },
  missing: {
    title: 'Aucune trace de ce défi',
    advice: 'Il a été supprimé, ou son lien est incomplet. Redemandez le lien.',
  },
};
